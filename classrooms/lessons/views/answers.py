"""The answers in a step: a student's boxes, the teacher's list, and their picks."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from classrooms.coursework.steps import Step
from classrooms.lessons import picks, responses
from classrooms.lessons.forms import ResponseForm
from classrooms.lessons.views import showing
from classrooms.models import Player, Season
from classrooms.models.lessons import Pick
from classrooms.sent import Number, checked, read
from classrooms.views.access import asker, for_season, switch
from classrooms.views.review.asking import ANSWERS, check_writer, writer_of


def boxes(player: Player, step: Step) -> dict[str, object]:
    own = responses.own(player, step)
    closed = responses.why_closed(player, step)
    return {"form": ResponseForm(step, own.texts), "own": own, "writer": writer_of(player), "closed": closed}


def save(request: HttpRequest, player: Player, step: Step) -> HttpResponse:
    """In any step, as the class may have moved on while they typed."""
    ANSWERS.spend(*asker(request))
    check_writer(request, player)
    if not step.asks:
        raise Http404
    form = ResponseForm(step, {}, request.POST)
    checked(form)
    responses.save(player, step, form.texts())
    return render(request, "review/saved.html")


@require_safe
@for_season
def listed(request: HttpRequest, season: Season, id: str) -> HttpResponse:
    """In the order of their arrival, so that none moves from under the teacher's hand."""
    step = showing.step_in(season, id)
    picked, players = {pick.player_id: pick for pick in picks.of(season, step)}, season.players.all()
    names = {player.pk: player.real_name for player in players.select_related("student")}
    found = responses.to(season, step)
    # An answer that was emptied while it was up must still come down.
    found |= {pk: responses.Response(pk) for pk, pick in picked.items() if pick.shown and pk not in found}
    rows = [(one, names.get(pk, ""), picked.get(pk, Pick())) for pk, one in found.items()]
    context = {"season": season, "step": step, "rows": rows, "up": any(p.shown for p in picked.values())}
    return render(request, "lessons/answers.html", context)


@require_POST
@for_season
def pick(request: HttpRequest, season: Season, id: str) -> HttpResponse:
    step = showing.step_in(season, id)
    if "all" in request.POST:
        picks.take_down(season, step)
        return HttpResponse(status=204)
    action = forms.ChoiceField(choices=[(one, one) for one in picks.ACTIONS])
    sent = read(request.POST, player=Number(), action=action, read=forms.CharField(required=False))
    picks.set_to(season, step, sent["player"], sent["action"], switch(request), sent["read"])
    return HttpResponse(status=204)
