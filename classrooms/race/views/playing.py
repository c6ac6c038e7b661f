"""What a race adds to the live pages, and the buttons of the friend who hosts one."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms.accounts.access import View, for_player, switch
from classrooms.common import address
from classrooms.common.refusals import Refused
from classrooms.common.sent import Number, read
from classrooms.live import pace, people, practice
from classrooms.models import Player, Season
from classrooms.race.practice import host_is_gone
from classrooms.race.screens import board
from classrooms.room.forms import TablesForm


def around_a_race(request: HttpRequest, season: Season) -> dict[str, object]:
    """The parts of its pages that no push changes."""
    if season.classroom_id:
        return {**board.backdrop(), "tables_form": TablesForm.of(season)}
    if season.self_paced or season.lesson:
        return board.backdrop()
    site = address.for_request(request)
    join_url = site.url + reverse("race-join", args=[season.code])
    return {**board.backdrop(), "address": site, "join_url": join_url}


def hosts_button(
    action: Callable[..., None], standing_in: Callable[[HttpRequest], bool] | None = None
) -> View:
    """`standing_in` says whether a guest may ask this too, once the host is gone."""

    @wraps(action)
    def view(request: HttpRequest, player: Player, **arguments: Any) -> HttpResponse:
        with_friends = practice.open_to_friends().filter(pk=player.season_id).exists()
        may_stand_in = standing_in and standing_in(request) and not player.removed
        if not (with_friends and (player.is_host or may_stand_in)):
            raise Refused(_("Only the friend who hosts a race can do that."))
        if not (player.is_host or host_is_gone(player.season)):
            raise Refused(_("Only the friend who hosts can do that, until they are gone for half a minute."))
        action(request, player.season, **arguments)
        return HttpResponse(status=204)

    return require_POST(for_player(view))


@partial(hosts_button, standing_in=lambda request: True)
def start(request: HttpRequest, season: Season) -> None:
    pace.start(season.pk)


@partial(hosts_button, standing_in=lambda request: not switch(request))
def pause(request: HttpRequest, season: Season) -> None:
    pace.set_paused(season.pk, switch(request))


@hosts_button
def remove(request: HttpRequest, season: Season) -> None:
    guest = get_object_or_404(season.players, pk=read(request.POST, guest=Number())["guest"], is_host=False)
    people.set_removed(guest, switch(request))
