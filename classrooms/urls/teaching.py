"""Routes of the rules and the pages for paper."""

from django.urls import path
from django.views.i18n import set_language

from classrooms.views import dashboard, play, teaching

urlpatterns = [
    path("words/", play.glossary, name="words"),
    path("language/", set_language, name="language"),
    path("rules/", teaching.rules, name="rules"),
    path("paper/cut-outs/", teaching.cut_outs, name="cut-outs"),
    path("teach/seasons/<code:code>/paper/", dashboard.season_on_paper, name="season-paper"),
]
