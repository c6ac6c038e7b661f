"""What a step's fetched templates get, on any screen. What is the same for a whole class is rendered once."""

from collections.abc import Callable, Collection
from functools import cache, partial
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from classrooms.common.charts import figures
from classrooms.common.charts.shapes import Chart
from classrooms.common.charts.spots import Own
from classrooms.common.refusals import Malformed
from classrooms.coursework.catalogue import listing_of
from classrooms.coursework.evidence import evidence_of, keep, kept
from classrooms.coursework.steps import Evidence, Scope, Step, Verdict
from classrooms.lessons.pacing import lesson_of
from classrooms.live.reading import stage_of
from classrooms.models import Player, Season


class Exhibit(NamedTuple):
    chart: Chart
    evidence: Evidence
    html: str
    verdict: Verdict
    caveats: list[str]
    own: list[Own]
    """The viewer's turtles in it."""


def step_in(season: Season, id: str) -> Step:
    """One that has been skipped too, as an answer to it may still be on its way."""
    if not season.lesson:
        raise Http404
    return lesson_of(stage_of(season.pk, season.stamp)).step(id)


def evidence_for(request: HttpRequest, season: Season, step: Step) -> Evidence:
    """That of the address's `scope`, or with `data` that version of it, if it was kept."""
    now, version = evidence_of(season, _scope(request)), request.GET.get("data")
    return (version and version != now.version and kept(season, version)) or now


def context(request: HttpRequest, season: Season, step: Step, player: Player | None) -> dict[str, object]:
    stage, source = stage_of(season.pk, season.stamp), listing_of(season).evidence
    # Before the evidence is read, or bots that finished in between would leave the page empty for good.
    waiting = source.waiting(season) if _scope(request) is Scope.COMPUTERS else None
    evidence = evidence_for(request, season, step)
    ours: Callable[[], Evidence] = cache(partial(evidence_of, season))
    mine = _seats(season, player)
    each = (
        _exhibit(request, season, evidence if evidence.pools(name) else ours(), name, step, mine)
        for name in step.shows
    )
    exhibits = [] if waiting else [one for one in each if one]
    if step.attaches and (player or step.makes):
        for shown in {one.version: one for one in (evidence, *(e.evidence for e in exhibits))}.values():
            keep(season, shown)
    return {
        "season": season,
        "step": step,
        "evidence": evidence,
        "exhibits": exhibits,
        "mine": mine,
        "waiting": waiting,
        "pools": any(map(evidence.pools, step.shows)),
        "has_computer_classes": source.has_computer_classes,
        "has_other_classes": cache(lambda: source.has_other_classes(season)),
        **step.context(stage, lesson_of(stage).taught, player),
    }


def image(request: HttpRequest, season: Season, step: Step, player: Player | None = None) -> HttpResponse:
    """With `mine` in the address, a student gets the rings around their own turtles."""
    evidence, name = evidence_for(request, season, step), request.GET["image"]
    chart = evidence.chart(name) if name in step.shows else None
    if player and chart and "mine" in request.GET:
        return figures.rings(chart, _own(season, evidence, name, _seats(season, player)))
    return figures.image(request, chart)


def table(request: HttpRequest, season: Season, step: Step) -> HttpResponse:
    """Every turtle. It grows with the class, so only those who open it fetch it."""
    if not step.attaches:
        raise Http404
    evidence = evidence_for(request, season, step)

    def rendered() -> str:
        columns, rows = evidence.table
        return render_to_string("lessons/turtles.html", {"columns": columns, "rows": rows})

    return HttpResponse(evidence.once("table", rendered))


def _scope(request: HttpRequest) -> Scope:
    scope = request.GET.get("scope", Scope.CLASS)
    if scope not in list(Scope):
        raise Malformed(_("Choose our class, all classes or computer classes."))
    return Scope(scope)


def _seats(season: Season, player: Player | None) -> list[int]:
    stage = stage_of(season.pk, season.stamp)
    return [seat.number for seat in stage.seats_of(player)] if player else []


def _own(season: Season, evidence: Evidence, name: str, seats: Collection[int]) -> list[Own]:
    return listing_of(season).evidence.own(evidence, name, seats) if seats else []


def _exhibit(
    request: HttpRequest, season: Season, evidence: Evidence, name: str, step: Step, seats: Collection[int]
) -> Exhibit | None:
    """Its image has the address of the fragment that shows it."""
    own = _own(season, evidence, name, seats)

    def made() -> Exhibit | None:
        if not (chart := evidence.chart(name)):
            return None
        query = urlencode({"scope": evidence.scope, "data": evidence.version, "image": name})
        figure = figures.Figure(chart, f"{request.path}?{query}")
        how = {"lazy": len(step.shows) > 1, "ringed": bool(own), "in_a_lesson": True}
        html = render_to_string("common/chart.html", {"figure": figure, **how})
        return Exhibit(chart, evidence, html, evidence.verdict(name), evidence.caveats(name), [])

    shared = evidence.once(("exhibit", request.path, name, bool(own)), made)
    return shared and shared._replace(own=own)
