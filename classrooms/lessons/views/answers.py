"""The answers in a step: the teacher's list, and their picks."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.accounts.access import button, for_season, switch
from classrooms.common.sent import Number, read
from classrooms.coursework import picks
from classrooms.lessons.views import showing
from classrooms.models import Season


@require_safe
@for_season
def listed(request: HttpRequest, season: Season, id: str) -> HttpResponse:
    """In the order of their arrival, so that none moves from under the teacher's hand."""
    step = showing.step_in(season, id)
    rows = [(one, one.answer) for one in picks.to_pick_from(season, step.id)]
    context = {"season": season, "step": step, "rows": rows, "up": any(pick.shown for _one, pick in rows)}
    if step.makes or not step.is_written:
        context |= showing.context(request, season, step, None)
    return render(request, step.answers_template, context)


@button
def pick(request: HttpRequest, season: Season, id: str) -> None:
    step = showing.step_in(season, id)
    if "all" in request.POST:
        picks.take_down(season, step.id)
        return
    action = forms.ChoiceField(choices=[(one, one) for one in picks.ACTIONS])
    sent = read(request.POST, player=Number(), action=action, read=Number(required=False))
    picks.set_to(season, step.id, sent["player"], sent["action"], switch(request), sent["read"])
