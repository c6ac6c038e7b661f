"""A student's play screen, and all that it sends."""

from collections.abc import Callable

from csp.constants import SELF
from csp.decorators import csp_replace
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from classrooms.accounts.access import View, for_player
from classrooms.common import trouble
from classrooms.common.sent import Number, read
from classrooms.live import moves, presence, rematches, seating
from classrooms.live.picture import Audience
from classrooms.live.practice import is_rehearsing
from classrooms.models import Player, Season
from classrooms.room.glossary import WORDS
from classrooms.room.screens import catching_up
from classrooms.room.views import pictures
from classrooms.roster import joining, sequels


@require_safe
@ensure_csrf_cookie
@for_player
def page(request: HttpRequest, player: Player) -> HttpResponse:
    response = pictures.page(request, player.season, Audience.STUDENT)
    if is_rehearsing(player.season, player):
        # The lesson editor shows it in a frame, beside the steps.
        response["X-Frame-Options"] = "SAMEORIGIN"
        csp_replace({"frame-ancestors": [SELF]})(lambda _request: response)(request)
    return response


@require_safe
@for_player
def view(request: HttpRequest, player: Player) -> HttpResponse:
    try:
        presence.note_seen([player.team_id])
    except DatabaseError as error:
        # A full disk need not keep a student from seeing the board.
        if not trouble.noticed(error):
            raise
    return pictures.whole_view(request, player.season, Audience.STUDENT)


@require_POST
@for_player
def move(request: HttpRequest, player: Player) -> HttpResponse:
    submission = moves.Submission.read(request.POST)
    return JsonResponse({"revision": moves.submit(player.season_id, player.browser, submission)})


def _seat_button(press: Callable[[Player, int], object]) -> View:
    def pressed(request: HttpRequest, player: Player) -> HttpResponse:
        press(player, read(request.POST, seat=Number())["seat"])
        return HttpResponse(status=204)

    return require_POST(for_player(pressed))


hatch = _seat_button(seating.hatch)
try_again = _seat_button(seating.try_again)
go_on = _seat_button(seating.go_on_alone)
catch_up = _seat_button(catching_up.begin)
rematch = _seat_button(rematches.at_own_table)


@require_POST
@for_player
def back(request: HttpRequest, player: Player) -> HttpResponse:
    seating.mark_present(player)
    return HttpResponse(status=204)


@require_POST
@for_player
def follow(request: HttpRequest, player: Player) -> HttpResponse:
    player.check_not_removed()
    later = Season.objects.filter(
        classroom=player.season.classroom_id or 0, pk=read(request.POST, rerun=Number())["rerun"]
    )
    rerun = get_object_or_404(later)
    if not (
        player.season.ended_at
        and (rerun.parent_id == player.season_id or rerun == sequels.next_season(player.season))
    ):
        raise Http404
    joining.follow(player, rerun)
    return HttpResponseClientRedirect(reverse("play", args=[rerun.code]))


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    return render(request, "room/words/list.html", {"words": WORDS})
