"""What a player of Home Range can ask for beside the board: the rules, the map, their last design."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classrooms.accounts.access import for_player, only_of
from classrooms.common.refusals import Refused
from classrooms.home_range import HOME_RANGE
from classrooms.home_range.screens import spoken
from classrooms.home_range.teaching.rules import in_force
from classrooms.live.reading import stage_of
from classrooms.live.rulebooks import rules_of
from classrooms.models import Player, Seat
from games.contract import Phase
from games.home_range import design
from games.home_range.state import State
from games.home_range.turtle import Turtle

RECENT_SEATS = 5


@require_safe
@for_player
def rules(request: HttpRequest, player: Player) -> HttpResponse:
    """Only the rules that are on. A rule that an event brings shows once that event has come."""
    state, _turtle = _now(player)
    context = in_force(state.settings, {happening.event for happening in state.happenings})
    return render(request, "home_range/rules.html", context)


@require_safe
@for_player
def map_in_words(request: HttpRequest, player: Player) -> HttpResponse:
    state, turtle = _now(player)
    land = state.land or turtle.home
    if land is None or state.phase is Phase.LOBBY:
        raise Refused(_("There is no map yet."))
    context = {"rows": spoken.rows(state, land, turtle), "start": turtle.at or land.tiles[0]}
    return render(request, "home_range/map.html", context)


@require_safe
@for_player
def last_design(request: HttpRequest, player: Player) -> HttpResponse:
    """In a class it follows the student; in practice, the browser."""
    only_of(HOME_RANGE, player.season)
    theirs = Q(player__browser=player.browser)
    if player.student_id:
        own = Player.objects.filter(student=player.student_id)
        theirs = Q(player__in=own) | Q(player__in=own.values("keeper"))
    seats = Seat.objects.filter(theirs, match__season__game=HOME_RANGE, match__world__settings__mode="build")
    for seat in seats.select_related("match__snapshot").order_by("-pk")[:RECENT_SEATS]:
        state: State = rules_of(player.season, seat.match).load(seat.match.snapshot.state)
        if laid := state.turtles[seat.number].design:
            return JsonResponse({"draft": design.to_draft(laid)})
    return JsonResponse({"draft": ""})


def _now(player: Player) -> tuple[State, Turtle]:
    only_of(HOME_RANGE, player.season)
    stage = stage_of(player.season_id, player.season.stamp)
    seat = stage.seats_of(player)[-1]
    state: State = stage.matches[seat.match_id].state
    return state, state.turtles[seat.number]
