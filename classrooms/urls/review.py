"""Routes for looking back on a season."""

from django.urls import path

from classrooms.views import results

urlpatterns = [
    path("teach/seasons/<code:code>/review/", results.results, {"template": "review/results.html"}, "review"),
    path(
        "teach/seasons/<code:code>/results/", results.results, {"template": "review/tables.html"}, "results"
    ),
]
