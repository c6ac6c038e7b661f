"""What a player of Home Range can ask for beside the board: the rules, and their last design."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.catalogue import GAMES, HOME_RANGE
from classrooms.live.stage import stage_of
from classrooms.models import Player, Seat
from classrooms.views.access import for_player
from games.home_range import design
from games.home_range.settings import Event
from games.home_range.state import State

RECENT_SEATS = 5


@require_safe
@for_player
def rules(request: HttpRequest, player: Player) -> HttpResponse:
    """Only the rules that are on. A rule that an event brings shows once that event has come."""
    if player.season.game != HOME_RANGE:
        raise Http404
    stage = stage_of(player.season_id, player.season.stamp)
    state: State = stage.matches[stage.seats_of(player)[-1].match_id].state
    settings, come = state.settings, {happening.event for happening in state.happenings}
    context = {
        **{key: value for key, value in settings.to_json().items() if key != "events"},
        "building": settings.building,
        "roads": settings.road or Event.NEW_ROAD in come,
        "has_culverts": bool(state.land and state.land.culverts),
        "sickness": settings.disease or Event.OUTBREAK in come,
        "has_events": bool(settings.events),
    }
    return render(request, "home_range/rules.html", context)


@require_safe
@for_player
def last_design(request: HttpRequest, player: Player) -> HttpResponse:
    """In a class it follows the student; in practice, the browser."""
    theirs = (
        {"player__student": player.student_id} if player.student_id else {"player__browser": player.browser}
    )
    seats = Seat.objects.filter(
        **theirs, match__season__game=HOME_RANGE, match__season__settings__mode="build"
    )
    for seat in seats.select_related("match__snapshot").order_by("-pk")[:RECENT_SEATS]:
        state: State = GAMES[HOME_RANGE].load(seat.match.snapshot.state)
        if laid := state.turtles[seat.number].design:
            return JsonResponse({"draft": design.to_draft(laid)})
    return JsonResponse({"draft": ""})
