"""The teacher's review of one season of Home Range."""

from dataclasses import replace

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from classrooms.common.charts.figures import Figure, image, made
from classrooms.common.grouping import by_key
from classrooms.common.numbers import whole
from classrooms.common.sent import read
from classrooms.coursework import prompts, questions, replies
from classrooms.coursework.kinds import kind_of
from classrooms.coursework.naming import naming, real_names
from classrooms.home_range.review import replay
from classrooms.home_range.review.awards import awards
from classrooms.home_range.review.exports import Exports
from classrooms.home_range.review.report import Report
from classrooms.home_range.screens.outcomes import Group
from classrooms.home_range.screens.words import TEMPERAMENTS
from classrooms.home_range.sequences import kinds
from classrooms.home_range.views.review import experiments, framing
from classrooms.home_range.views.review.framing import figures, for_report, page
from classrooms.models import Season

OPENING_QUESTIONS = 3
OPENING_CHARTS = ("survival", "map")


def first_page(request: HttpRequest, season: Season) -> HttpResponse:
    report = framing.report_for(request, season)
    asked = replies.asked_in(season, by_name=real_names(request))
    if kinds.is_experiment(season):
        frame = {**framing.frame(request, report, "review"), "worlds": [], "unfinished": 0}
        return experiments.result_of(request, report, "home_range/worlds/summary.html", **frame, asked=asked)
    context = opening(report, figures(request, report, *OPENING_CHARTS))
    return page(request, report, "home_range/review/summary.html", "review", **context, asked=asked)


def opening(report: Report, shown: dict[str, Figure]) -> dict[str, object]:
    """For `opening.html`. If the teacher asks fewer than three questions, built-in ones fill the list."""
    season = report.season
    asked = dict.fromkeys(
        (*questions.questions_of(season).reflections, *questions.built_in(season).reflections)
    )
    written = prompts.to_mark(season) if season.lesson else []
    in_steps = [prompts.question(prompt) for prompt in written if not kind_of(prompt).is_brief]
    return {
        "awards": awards(report.turtles),
        "figures": shown,
        "questions": in_steps or [questions.shown(question) for question in asked][:OPENING_QUESTIONS],
    }


@require_safe
@for_report
def turtles(request: HttpRequest, report: Report) -> HttpResponse:
    rows = [
        (one, one.history and TEMPERAMENTS[one.history.temperament])
        for one in (report.by_name if real_names(request) else report.everyone)
    ]
    # The summary of any other season has these already.
    of_this_world = OPENING_CHARTS if kinds.is_experiment(report.season) else ()
    context: dict[str, object] = {
        "counted": [row for row in rows if row[0].group is report.group],
        "others": [row for row in rows if row[0].group is Group.UNCOUNTED],
        "figures": figures(request, report, *of_this_world, "temperament", "causes", "eggs"),
    }
    if report.played:
        first = replay.frame(report, 0, real_names(request))
        context |= {"last": replay.last_call(report), **first, **_why(request, report)}
    return page(request, report, "home_range/review/turtles.html", "review-turtles", **context)


def _why(request: HttpRequest, report: Report) -> dict[str, object]:
    starts = report.starts()
    judged = [start for start in starts if start.outcome.end.is_loss or start.outcome.end == "survived"]
    return {
        "starts": [(start, start.outcome.fate) for start in starts],
        "expected": whole(sum(start.odds for start in judged)),
        "judged": len(judged) if report.has_verdicts else 0,
        "reasons": figures(request, report, "odds", "mixing"),
    }


@require_safe
@for_report
def replay_frame(request: HttpRequest, report: Report) -> HttpResponse:
    if not report.played:
        raise Http404
    call = read(request.GET, call=forms.IntegerField(min_value=0, max_value=replay.last_call(report)))["call"]
    context = {**naming(request, report.season), **replay.frame(report, call, real_names(request))}
    return render(request, "home_range/review/replay_frame.html", context)


@require_safe
@for_report
def downloads(request: HttpRequest, report: Report) -> HttpResponse:
    season = report.season
    context = {"files": list(Exports(season).files()), "figures": figures(request, report, *report.charts())}
    if kinds.is_experiment(season):
        found = experiments.found_in(report)
        context["results"] = experiments.figures(
            request, report, found, reverse("review", args=[season.code])
        )
    return page(request, report, "home_range/review/downloads.html", "", **context)


@require_safe
@for_report
def file(request: HttpRequest, report: Report, name: str) -> HttpResponse:
    return Exports.download(request, report.season, name)


@require_safe
@for_report
def chart(request: HttpRequest, report: Report, name: str) -> HttpResponse:
    return image(request, made(report.charts(), name))


_TABLES = {Group.CLASS: "counted", Group.CAUGHT_UP: "caught_up"}


@require_safe
@for_report
def results(request: HttpRequest, report: Report) -> HttpResponse:
    """The opening, which a finished season's own screens fetch by themselves.

    The dashboard also gets tables with real names. Images come from here too, for a substitute's sake.
    """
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
        tables = by_key((_TABLES.get(one.group, "others"), one) for one in report.by_name)
        context |= {"named": True, **tables}
    return render(request, "home_range/review/results.html", context)
