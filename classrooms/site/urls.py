"""The site's own routes, and those of each feature and game."""

from django.urls import include, path, register_converter
from django.views.i18n import set_language

from classrooms.room.catalogue import listings
from classrooms.site.converters import Code, Id
from classrooms.site.views import administration, assignments, class_link, classes, home

register_converter(Code, "code")
register_converter(Id, "id")

_FEATURES = ("accounts", "roster", "room", "coursework", "lessons", "lti", "data")

_class = [
    path("games/<slug:game>/", assignments.set_up, name="new-game"),
    path("", classes.classroom, name="class"),
    path("rename/", classes.rename, name="rename-class"),
    path("archive/", classes.archive, name="archive-class"),
    path("picking/", classes.picking, name="picking"),
    path("sorting/", classes.sorting, name="sorting"),
    path("share/", classes.share, name="share-class"),
    path("teachers/<id:teacher_id>/remove/", classes.unshare, name="unshare-class"),
    path("keys/", classes.keys, name="class-keys"),
    path("delete/", classes.delete, name="delete-class"),
]
_administration = [
    path("", administration.overview, name="teachers"),
    path("invite/", administration.invite, name="invite"),
    path("invitations/<id:pk>/withdraw/", administration.withdraw_invitation, name="withdraw-invitation"),
    path("sign-up/", administration.allow_sign_up, name="allow-sign-up"),
    path("<id:pk>/", administration.colleague, name="teacher"),
    path("<id:pk>/reset/", administration.reset_link, name="reset-link"),
    path("<id:pk>/role/", administration.role, name="teacher-role"),
    path("<id:pk>/lock/", administration.lock, name="lock-teacher"),
    path("<id:pk>/delete/", administration.delete, name="delete-teacher"),
]

urlpatterns = [
    path("teach/", classes.classes, name="classes"),
    path("teach/seasons/<code:code>/assignment/", assignments.page, name="assignment"),
    path("teach/seasons/<code:code>/delete/", assignments.delete, name="delete-season"),
    path("", home.home, name="home"),
    path("class/<slug:key>/", class_link.page, name="class-link"),
    path("healthz", home.health, name="health"),
    path("check/", home.check, name="check"),
    path("language/", set_language, name="language"),
    path("teach/classes/<id:pk>/", include(_class)),
    path("teach/teachers/", include(_administration)),
    *(path("", include(f"classrooms.{feature}.urls")) for feature in _FEATURES),
    *(path("", include(listing.urls)) for listing in listings().values() if listing.urls),
]
