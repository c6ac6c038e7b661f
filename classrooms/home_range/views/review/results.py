"""The review's opening, which a finished season's own screens fetch by themselves."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.common.charts.figures import Figure, image, made
from classrooms.home_range.review.report import Report
from classrooms.home_range.screens.outcomes import Group, Outcome
from classrooms.home_range.sequences import kinds
from classrooms.home_range.views.review import experiments
from classrooms.home_range.views.review.framing import for_report
from classrooms.home_range.views.review.pages import OPENING_CHARTS, opening

_TABLES = {Group.CLASS: "counted", Group.CAUGHT_UP: "caught_up"}


@require_safe
@for_report
def results(request: HttpRequest, report: Report) -> HttpResponse:
    """The dashboard also gets tables with real names. Images come from here too, for a substitute's sake."""
    season = report.season
    if kinds.is_experiment(season):
        wall = "projector" in request.GET
        return experiments.result_of(
            request, report, "home_range/worlds/inset.html", season=season, wall=wall
        )
    if season.sequence and report.in_all_worlds:
        report = replace(report, chosen=report.in_all_worlds[-1].seat.match.world)
    charts = {name: make for name, make in report.charts().items() if name in OPENING_CHARTS}
    if "image" in request.GET:
        return image(request, made(charts, request.GET["image"]))
    shown = {name: Figure(make(), f"{request.path}?image={name}") for name, make in charts.items()}
    context = {"season": season, "report": report, **opening(report, shown)}
    if "projector" not in request.GET:
        tables: dict[str, list[Outcome]] = {}
        for outcome in report.by_name:
            tables.setdefault(_TABLES.get(outcome.group, "others"), []).append(outcome)
        context |= {"named": True, **tables}
    return render(request, "home_range/review/results.html", context)
