"""Routes for classes, the students in them, presets, and what becomes of their data."""

from django.urls import include, path

from classrooms.data.views import deleting
from classrooms.views import classes, joining, presets, privacy, rosters, students

_class = [
    path("", classes.classroom, name="class"),
    path("rename/", classes.rename, name="rename-class"),
    path("archive/", classes.archive, name="archive-class"),
    path("picking/", classes.picking, name="picking"),
    path("sorting/", classes.sorting, name="sorting"),
    path("share/", classes.share, name="share-class"),
    path("teachers/<id:teacher_id>/remove/", classes.unshare, name="unshare-class"),
    path("keys/", classes.keys, name="class-keys"),
    path("roster/", rosters.import_roster, name="import-roster"),
    path("export/", privacy.export_class, name="export-class"),
    path("delete/", classes.delete, name="delete-class"),
]

_student = [
    path("", students.page, name="student"),
    path("rename/", students.rename, name="rename-student"),
    path("merge/", students.merge, name="merge-student"),
    path("merges/<id:merge_id>/undo/", students.undo_merge, name="undo-merge"),
    path("key/", students.replace_key, name="replace-key"),
    path("move/", students.move, name="move-student"),
    path("split/", students.split, name="split-student"),
    path("export/", privacy.export_student, name="export-student"),
    path("delete/", deleting.delete, name="delete-student"),
]

_data = [
    path("", privacy.my_data, name="my-data"),
    path("export/", privacy.export_account, name="export-account"),
    path("expiry/", privacy.set_expiry, name="set-expiry"),
    path("end-of-term/", privacy.end_of_term, name="end-of-term"),
    path("end-of-term/<id:pk>/", privacy.term_export, name="term-export"),
    path("end-of-term/<id:pk>/progress/", privacy.term_progress, name="term-progress"),
    path("end-of-term/<id:pk>/delete/", privacy.release_term_export, name="release-term-export"),
    path("delete/", privacy.delete_account, name="delete-account"),
]

urlpatterns = [
    path("privacy/", privacy.privacy, name="privacy"),
    path("key/", joining.with_key, name="with-key"),
    path("teach/", classes.classes, name="classes"),
    path("teach/classes/<id:pk>/", include(_class)),
    path("teach/students/<id:pk>/", include(_student)),
    path("teach/seasons/<code:code>/delete/", classes.delete_season, name="delete-season"),
    path("teach/presets/", presets.save, name="save-preset"),
    path("teach/presets/<id:pk>/delete/", presets.delete, name="delete-preset"),
    path("teach/data/", include(_data)),
]
