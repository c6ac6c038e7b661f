"""A student's partners: who they are, leaving, and passing the keyboard. Adding one is joining."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from classrooms.accounts.access import asker, for_player, read_or_ask
from classrooms.common.limits import STUDENT_PAGES
from classrooms.common.sent import Number, read
from classrooms.live import teams
from classrooms.models import Player
from classrooms.roster import devices, joining, pairs
from classrooms.roster.forms.joining import JoinForm


@read_or_ask
@for_player
def partners(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method == "POST":
        STUDENT_PAGES.spend(*asker(request))
        pairs.leave(player, read(request.POST, leaves=Number())["leaves"])
    elif player.season.classroom_id and not player.removed:
        return page(request, player, JoinForm())
    return redirect("play", player.season.code)


@require_POST
@for_player
def pass_keyboard(request: HttpRequest, player: Player) -> HttpResponse:
    STUDENT_PAGES.spend(*asker(request))
    pairs.pass_keyboard(player, read(request.POST, to=Number())["to"])
    return HttpResponse(status=204)


def page(request: HttpRequest, player: Player, form: JoinForm, status: int = 200) -> HttpResponse:
    team, here = list(player.team.filter(removed=False)), list(devices.held_with(player))
    context = {
        "code": player.season.code,
        "form": form,
        "arrival": joining.Arrival(player.browser, "", partner_of=player.pk),
        "team": team,
        "here": here,
        "has_room": len(team) < teams.MOST or any(one not in here for one in team),
        "may_part": len(team) > 1 and pairs.may_part(player),
        "listed": joining.names_to_pick(player.season),
    }
    return render(request, "roster/join/partners.html", context, status=status)
