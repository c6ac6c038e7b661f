"""Routes for playing and steering a season of any game."""

from django.urls import include, path

from classrooms.live.picture import Audience
from classrooms.room.views import dashboard, play, steering

_season = [
    path("", dashboard.page, {"audience": Audience.DASHBOARD}, name="dashboard"),
    path("view/", dashboard.view, {"audience": Audience.DASHBOARD}, name="dashboard-view"),
    path("projector/", dashboard.page, {"audience": Audience.PROJECTOR}, name="projector"),
    path("projector/view/", dashboard.view, {"audience": Audience.PROJECTOR}, name="projector-view"),
    path("address/", dashboard.pick_address, name="pick-address"),
    path("start/", steering.start, name="start"),
    path("next/", steering.next_call, name="next-call"),
    path("pause/", steering.pause, name="pause"),
    path("end/", steering.end, name="end"),
    path("timing/", steering.timing, name="timing"),
    path("homework/", steering.homework, name="homework"),
    path("reopen/", steering.reopen, name="reopen"),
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
    path("paper/", dashboard.season_on_paper, name="season-paper"),
]
_player = [
    path("", play.page, name="play"),
    path("view/", play.view, name="play-view"),
    path("move/", play.move, name="move"),
    path("hatch/", play.hatch, name="hatch"),
    path("back/", play.back, name="back"),
    path("again/", play.try_again, name="try-again"),
    path("go-on/", play.go_on, name="go-on"),
    path("catch-up/", play.catch_up, name="catch-up"),
    path("rematch/", play.rematch, name="rematch"),
    path("follow/", play.follow, name="follow"),
]

urlpatterns = [
    path("words/", play.glossary, name="words"),
    path("teach/seasons/<code:code>/", include(_season)),
    path("play/<code:code>/", include(_player)),
]
