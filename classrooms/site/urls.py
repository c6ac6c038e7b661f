"""The routes, one module for each part of the site."""

# The converters register themselves, and must do so before any route is read.
from classrooms.urls import converters  # noqa: F401

# isort: split
from django.urls import include, path

from classrooms.catalogue import listings
from classrooms.urls import accounts, classes, play, review, teach, teaching

urlpatterns = [
    *play.urlpatterns,
    *accounts.urlpatterns,
    *classes.urlpatterns,
    *teach.urlpatterns,
    *review.urlpatterns,
    path("", include("classrooms.coursework.urls")),
    path("", include("classrooms.lessons.urls")),
    *(path("", include(listing.urls)) for listing in listings().values() if listing.urls),
    *teaching.urlpatterns,
]
