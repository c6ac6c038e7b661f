"""Routes for a teacher's library."""

from django.urls import include, path, re_path

from classrooms.lessons.views import library, pictures

_lesson = [
    path("", library.page, name="own-lesson"),
    path("rename/", library.rename, name="rename-lesson"),
    path("share/", library.share, name="share-lesson"),
    path("delete/", library.delete, name="delete-lesson"),
    path("file/", library.as_file, name="lesson-file"),
    path("paper/", library.on_paper, name="lesson-paper"),
]

urlpatterns = [
    path("teach/lessons/", library.choose, name="lessons"),
    path("teach/library/new/", library.copy, name="copy-lesson"),
    path("teach/library/upload/lesson/", library.import_file, name="import-lesson"),
    path("teach/library/upload/picture/", pictures.upload, name="upload-picture"),
    path("teach/library/<id:pk>/", include(_lesson)),
    path("teach/seasons/<code:code>/worksheet/", library.season_on_paper, name="season-worksheet"),
    re_path(r"^pictures/(?P<name>[0-9a-f]{32})\.jpg$", pictures.show, name="picture"),
]
