"""What the review's views share: whose season it is, which turtles and names it shows, and its charts."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from classrooms.accounts.access import View, for_season, only_of
from classrooms.common.charts.figures import Figure
from classrooms.coursework.naming import naming, query
from classrooms.home_range import HOME_RANGE
from classrooms.home_range.review.report import Report
from classrooms.home_range.screens import worlds
from classrooms.home_range.screens.outcomes import Group
from classrooms.models import Season, Seat
from games.contract import Role

GROUPS = (Group.CLASS, Group.CAUGHT_UP, Group.COMPUTERS)


def for_report(view: View) -> View:
    """Calls the view with the report of a teacher's season of Home Range."""

    @wraps(view)
    def wrapped(request: HttpRequest, season: Season, **arguments: Any) -> HttpResponse:
        return view(request, report_for(request, only_of(HOME_RANGE, season)), **arguments)

    return for_season(wrapped)


def report_for(request: HttpRequest, season: Season) -> Report:
    """A rehearsal opens with its computer turtles, as it has no others."""
    chosen = next(
        (world for world in season.worlds.defer("plan") if str(world.pk) == request.GET.get("world")), None
    )
    roles = set(Seat.objects.filter(match__season=season).values_list("role", flat=True))
    usual = Group.COMPUTERS if Role.COMPUTER in roles and Role.STUDENT not in roles else Group.CLASS
    return Report(
        season, next((group for group in GROUPS if group == request.GET.get("group")), usual), chosen
    )


def figures(request: HttpRequest, report: Report, *names: str) -> dict[str, Figure]:
    charts, code = report.charts(), report.season.code
    return {
        name: Figure(charts[name](), reverse("review-chart", args=[code, name]) + query(request, names=""))
        for name in report.worth_showing(*names)
        if name in charts
    }


def page(request: HttpRequest, report: Report, template: str, tab: str, **context: object) -> HttpResponse:
    return render(request, template, {**frame(request, report, tab), **context})


def frame(request: HttpRequest, report: Report, tab: str) -> dict[str, object]:
    season, present = report.season, {outcome.group for outcome in report.in_all_worlds}
    labels = _("The class"), _("Caught up on their own"), _("Computer turtles")
    groups = [
        (label, query(request, group=group), group is report.group)
        for group, label in zip(GROUPS, labels, strict=True)
        if group in present or group in (Group.CLASS, report.group)
    ]
    tabs = {
        "review": _("Summary"),
        "review-turtles": _("What happened"),
        "review-compare": _("What if"),
    }
    solo = season.self_paced or report.group is Group.CAUGHT_UP
    return {
        **naming(request, season),
        "report": report,
        "tabs": [(label, reverse(name, args=[season.code]), name == tab) for name, label in tabs.items()],
        "downloads": reverse("review-downloads", args=[season.code]),
        "groups": groups if len(groups) > 1 else [],
        "worlds": _worlds(request, report) if season.sequence else [],
        "solo": solo,
        "unfinished": solo and report.unfinished,
    }


def _worlds(request: HttpRequest, report: Report) -> list[tuple[str, str, bool]]:
    season, every = report.season, list(report.season.worlds.defer("plan"))
    names, played = worlds.names(season, every), {one.seat.match.world_id for one in report.in_all_worlds}
    return [
        (
            " · ".join(filter(None, (worlds.leg_name(season, world.leg), names[world.pk]))),
            query(request, world=str(world.pk)),
            world.pk == report.world.pk,
        )
        for world in every
        if world.pk in played
    ]
