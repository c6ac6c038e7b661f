"""Routes for joining, and for the students of a class."""

from django.urls import include, path

from classrooms.roster.views import joining, pairs, rosters, students

_student = [
    path("", students.page, name="student"),
    path("rename/", students.rename, name="rename-student"),
    path("merge/", students.merge, name="merge-student"),
    path("merges/<id:merge_id>/undo/", students.undo_merge, name="undo-merge"),
    path("key/", students.replace_key, name="replace-key"),
    path("move/", students.move, name="move-student"),
    path("split/", students.split, name="split-student"),
]

urlpatterns = [
    path("key/", joining.with_key, name="with-key"),
    path("teach/classes/<id:pk>/roster/", rosters.import_roster, name="import-roster"),
    path("join/", joining.join, name="join"),
    path("join/<str:code>/", joining.join, name="join"),
    path("join/<code:code>/wait/", joining.wait, name="wait"),
    path("play/<code:code>/sign-off/", joining.sign_off, name="sign-off"),
    path("play/<code:code>/partners/", pairs.partners, name="partners"),
    path("play/<code:code>/pass/", pairs.pass_keyboard, name="pass-keyboard"),
    path("teach/students/<id:pk>/", include(_student)),
]
