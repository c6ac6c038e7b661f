"""The routes, one module for each part of the site."""

# The converters register themselves, and must do so before any route is read.
from classrooms.urls import converters  # noqa: F401

# isort: split
from classrooms.urls import accounts, classes, play, race, review, teach, teaching

urlpatterns = [
    *play.urlpatterns,
    *accounts.urlpatterns,
    *classes.urlpatterns,
    *teach.urlpatterns,
    *review.urlpatterns,
    *race.urlpatterns,
    *teaching.urlpatterns,
]
