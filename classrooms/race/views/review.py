"""The teacher's review of a class's races."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.accounts.access import View, for_season, only_of
from classrooms.common.charts.figures import image, made
from classrooms.coursework import questions
from classrooms.coursework.naming import naming
from classrooms.models import Season
from classrooms.race import RACE
from classrooms.race.review import figures
from classrooms.race.review.exports import RaceExports
from classrooms.race.review.races import finished_races


def for_race(view: Callable[..., HttpResponse]) -> View:
    @wraps(view)
    def wrapped(request: HttpRequest, season: Season, **arguments: Any) -> HttpResponse:
        return view(request, only_of(RACE, season), **arguments)

    return require_safe(for_season(wrapped))


@for_race
def summary(request: HttpRequest, season: Season) -> HttpResponse:
    races = finished_races(season)
    context = {
        **naming(request, season),
        "races": races,
        "totals": figures.totals(races),
        "comparisons": figures.comparisons(races),
        "questions": [questions.shown(question) for question in questions.questions_of(season).reflections],
    }
    return render(request, "race/review.html", context)


@for_race
def chart(request: HttpRequest, season: Season, name: str) -> HttpResponse:
    charts = {comparison.name: comparison.chart for comparison in figures.comparisons(finished_races(season))}
    return image(request, made(charts, name))


@for_race
def file(request: HttpRequest, season: Season, name: str) -> HttpResponse:
    return RaceExports.download(request, season, name)
