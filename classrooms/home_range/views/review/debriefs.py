"""A turtle's debrief, for its own player and for their teacher."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classrooms.accounts.access import asker, for_player, only_of
from classrooms.common.charts.figures import Figure, image
from classrooms.common.limits import STUDENT_PAGES
from classrooms.common.refusals import Refused
from classrooms.coursework.questions import questions_of
from classrooms.home_range import HOME_RANGE
from classrooms.home_range.review.debrief import Debrief
from classrooms.home_range.review.report import Report
from classrooms.home_range.review.results import outcomes_of
from classrooms.home_range.screens import worlds
from classrooms.home_range.screens.outcomes import Outcome
from classrooms.home_range.sequences import kinds
from classrooms.home_range.views.review import framing
from classrooms.home_range.views.review.framing import for_report
from classrooms.live import seating
from classrooms.models import Player, Season


def finished_turtles(player: Player) -> list[Outcome]:
    """What lets a student look back. Until their match is over, it could help them or a neighbour."""
    only_of(HOME_RANGE, player.season)
    player.check_not_removed()
    turtles = outcomes_of(player.season, player.team_seats)
    if player.team_seats.filter(match__solo=True).exists():
        # What they catch up on takes the place of the turtles that played without them.
        turtles = [one for one in turtles if one.chose or one.seat.match.solo]
    if not turtles or seating.has_legs_left(player):
        raise Refused(_("This opens when your season is over."))
    return turtles


@require_safe
@for_player
def own(request: HttpRequest, player: Player) -> HttpResponse:
    turtles, outcome = _own_turtle(request, player)
    url = reverse("debrief-chart", args=[player.season.code, "NAME"])
    context = {
        "season": player.season,
        "turtles": turtles if len(turtles) > 1 else [],
        "legs": _legs(player.season, turtles),
        "asked": bool(questions_of(player.season).reflections),
        **_context(outcome, f"{url}?turtle={outcome.seat.number}"),
    }
    return render(request, "home_range/review/own_debrief.html", context)


@require_safe
@for_player
def own_chart(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    return _image(request, _own_turtle(request, player)[1], name)


@require_safe
@for_report
def of_seat(request: HttpRequest, report: Report, number: int) -> HttpResponse:
    url = reverse("review-debrief-chart", args=[report.season.code, number, "NAME"])
    context = _context(_with_number(report.in_all_worlds, str(number)), f"{url}?")
    return framing.page(request, report, "home_range/review/seat_debrief.html", "", **context)


@require_safe
@for_report
def seat_chart(request: HttpRequest, report: Report, number: int, name: str) -> HttpResponse:
    return _image(request, _with_number(report.in_all_worlds, str(number)), name)


def _own_turtle(request: HttpRequest, player: Player) -> tuple[list[Outcome], Outcome]:
    STUDENT_PAGES.spend(*asker(request))
    turtles = finished_turtles(player)
    if "turtle" in request.GET:
        return turtles, _with_number(turtles, request.GET["turtle"])
    return turtles, next((one for one in turtles if one.chose), turtles[0])


def _legs(season: Season, turtles: list[Outcome]) -> list[tuple[Outcome, str]]:
    """What tells a player's turtles apart, where they share a name."""
    if not season.sequence:
        return [(one, "") for one in turtles]
    names = worlds.names(season, season.worlds.defer("plan"))
    told = {one.seat.match.world for one in turtles}
    words = {
        w.pk: names[w.pk] if kinds.is_fair_test(season) else worlds.leg_name(season, w.leg) for w in told
    }
    return [(one, words[one.seat.match.world_id]) for one in turtles]


def _with_number(turtles: list[Outcome], number: str) -> Outcome:
    for outcome in turtles:
        if str(outcome.seat.number) == number:
            return outcome
    raise Http404


def _debrief(outcome: Outcome) -> Debrief | None:
    return Debrief(outcome.seat, outcome.history) if outcome.history and outcome.history.steps else None


def _context(outcome: Outcome, chart_url: str) -> dict[str, object]:
    debrief = _debrief(outcome)
    charts = debrief.charts if debrief else {}
    figures = {name: Figure(charts[name], chart_url.replace("NAME.png", f"{name}.png")) for name in charts}
    return {"outcome": outcome, "end": outcome.fate, "debrief": debrief, "figures": figures}


def _image(request: HttpRequest, outcome: Outcome, name: str) -> HttpResponse:
    debrief = _debrief(outcome)
    return image(request, debrief.charts.get(name) if debrief else None)
