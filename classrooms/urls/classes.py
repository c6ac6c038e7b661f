"""Routes for classes and the students in them."""

from django.urls import path

from classrooms.views import classes, privacy

urlpatterns = [
    path("teach/", classes.classes, name="classes"),
    path("teach/classes/<id:pk>/", classes.classroom, name="class"),
    path("privacy/", privacy.privacy, name="privacy"),
    path("teach/data/", privacy.my_data, name="my-data"),
]
