"""Routes for guided lessons, and for a teacher's library."""

from django.urls import include, path, re_path

from classrooms.lessons.views import (
    editor,
    library,
    rehearsal,
    setting_up,
    student,
    teacher,
    word_bank,
)

_season = [
    path("lesson/", editor.edit, name="edit-lesson"),
    path("lesson/try/", editor.rehearse, name="try-lesson"),
    path("lesson/update/", editor.update, name="update-lesson"),
    path("step/", teacher.go, name="step"),
    path("at-home/", teacher.finish_at_home, name="finish-at-home"),
    path("steps/<slug:id>/", teacher.evidence, name="step-evidence"),
    path("steps/<slug:id>/answers/", teacher.listed, name="step-answers"),
    path("steps/<slug:id>/pick/", teacher.pick, name="pick"),
    path("worksheet/", library.season_on_paper, name="season-worksheet"),
]
_own = [
    path("", library.page, name="own-lesson"),
    path("edit/", editor.edit, name="edit-own-lesson"),
    path("edit/try/", editor.rehearse, name="try-own-lesson"),
    path("set/", setting_up.own, name="set-own-lesson"),
    path("rename/", library.rename, name="rename-lesson"),
    path("share/", library.share, name="share-lesson"),
    path("delete/", library.delete, name="delete-lesson"),
    path("file/", library.as_file, name="lesson-file"),
    path("paper/", library.on_paper, name="lesson-paper"),
]

urlpatterns = [
    path("guide/", setting_up.guide, name="guide"),
    path("teach/lessons/<slug:key>/", setting_up.new, name="new-lesson"),
    path("play/<code:code>/rehearsal/", rehearsal.steer, name="rehearse"),
    path("teach/classes/<id:pk>/word-bank/", word_bank.choose, name="word-bank"),
    path("play/<code:code>/step/", student.go, name="step-alone"),
    path("play/<code:code>/steps/<slug:id>/", student.work, name="own-step"),
    path("play/<code:code>/steps/<slug:id>/turtles.csv", student.data, name="class-data"),
    path("teach/seasons/<code:code>/", include(_season)),
    path("teach/lessons/", library.choose, name="lessons"),
    path("teach/library/new/", library.copy, name="copy-lesson"),
    path("teach/library/upload/lesson/", library.import_file, name="import-lesson"),
    path("teach/library/upload/picture/", library.upload_picture, name="upload-picture"),
    path("teach/library/<id:pk>/", include(_own)),
    re_path(r"^pictures/(?P<name>[0-9a-f]{32})\.jpg$", library.picture, name="picture"),
]
