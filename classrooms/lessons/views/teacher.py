"""What the projector and the dashboard fetch in a step, and the teacher's picks."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from classrooms.lessons import picks, responses
from classrooms.models import Season
from classrooms.models.lessons import Pick
from classrooms.review.charts import images
from classrooms.sent import Number, read
from classrooms.views.access import for_season, switch
from classrooms.views.lessons import showing
from classrooms.views.review import framing


@require_safe
@for_season
def evidence(request: HttpRequest, season: Season, id: str) -> HttpResponse:
    step, found = showing.step_in(season, id), showing.evidence_of(season)
    if "image" in request.GET:
        return framing.image(request, found.chart(request.GET["image"]))
    if "reading" in request.GET:
        images.prepare()
        return render(request, "lessons/reading.html", {"reading": found.reading(step.chart)})
    return render(request, "lessons/look.html", showing.context(request, season, step, [step.chart]))


@require_safe
@for_season
def answers(request: HttpRequest, season: Season, id: str) -> HttpResponse:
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
