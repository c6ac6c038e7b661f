"""Routes for setting up and running a lesson."""

from django.urls import include, path

from classrooms.live.picture import Audience
from classrooms.views import dashboard, games, networks, seasons, steering
from classrooms.views import seasons as views_seasons

_DASHBOARD, _PROJECTOR = {"audience": Audience.DASHBOARD}, {"audience": Audience.PROJECTOR}

_season = [
    path("", dashboard.page, _DASHBOARD, name="dashboard"),
    path("view/", dashboard.view, _DASHBOARD, name="dashboard-view"),
    path("projector/", dashboard.page, _PROJECTOR, name="projector"),
    path("projector/view/", dashboard.view, _PROJECTOR, name="projector-view"),
    path("address/", networks.pick_address, name="pick-address"),
    path("edit/", seasons.edit, name="edit-season"),
    path("again/", seasons.again, name="again"),
    path("start/", steering.start, name="start"),
    path("next/", steering.next_call, name="next-call"),
    path("pause/", steering.pause, name="pause"),
    path("end/", steering.end, name="end"),
    path("timing/", steering.timing, name="timing"),
    path("homework/", steering.homework, name="homework"),
    path("reopen/", steering.reopen, name="reopen"),
    path("predators/", views_seasons.predators, name="predators"),
    path("lock/", steering.lock, name="lock"),
    path("computers/", steering.computers, name="computers"),
    path("claims/<id:pk>/", steering.claim, name="claim"),
    path("claims/all/", steering.approve_all, name="approve-all"),
    path("devices/<id:pk>/more/", steering.let_in_more, name="let-in-more"),
    path("devices/<id:pk>/remove/", steering.remove_device, name="remove-device"),
    path("people/<id:pk>/leave-out/", steering.leave_out, name="leave-out"),
    path("people/<id:pk>/", steering.person, name="person"),
    path("people/<id:pk>/settle/", steering.settle, name="settle"),
    path("people/<id:pk>/edit/", steering.edit_person, name="edit-person"),
    path("people/<id:pk>/remove/", steering.remove, name="remove"),
]

urlpatterns = [
    path("teach/seasons/new/", seasons.new, name="new-season"),
    path("teach/classes/<id:pk>/games/<slug:game>/", games.set_up, name="new-game"),
    path("teach/seasons/preview/", seasons.preview, name="season-preview"),
    path("teach/seasons/<code:code>/", include(_season)),
]
