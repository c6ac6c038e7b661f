"""Routes of the rules and the pages for paper."""

from django.urls import path
from django.views.i18n import set_language

from classrooms.views import teaching

urlpatterns = [
    path("words/", teaching.glossary, name="words"),
    path("language/", set_language, name="language"),
    path("rules/", teaching.rules, {"game": "home_range"}, "rules"),
    path("rules/race/", teaching.rules, {"game": "race"}, "race-rules"),
    path("paper/cut-outs/", teaching.cut_outs, name="cut-outs"),
    path("teach/seasons/<code:code>/paper/", teaching.season_on_paper, name="season-paper"),
]
