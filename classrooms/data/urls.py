"""Routes for exporting and deleting."""

from django.urls import include, path

from classrooms.data.views import privacy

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
    path("teach/classes/<id:pk>/export/", privacy.export_class, name="export-class"),
    path("teach/students/<id:pk>/export/", privacy.export_student, name="export-student"),
    path("teach/students/<id:pk>/delete/", privacy.delete_student, name="delete-student"),
    path("teach/data/", include(_data)),
]
