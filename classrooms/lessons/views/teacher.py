"""Moving the class, what the projector and the dashboard fetch in a step, and picking its answers."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.accounts.access import button, for_season, read_or_ask, switch, use_browser_zone
from classrooms.common.charts import images
from classrooms.common.sent import Number, checked, read
from classrooms.coursework import picks
from classrooms.coursework.catalogue import listing_of
from classrooms.coursework.evidence import evidence_of
from classrooms.lessons import pacing
from classrooms.lessons.views import showing
from classrooms.live.reading import stage_of
from classrooms.models import Season
from classrooms.room.forms import ClosingForm


@button
def go(request: HttpRequest, season: Season) -> None:
    seen = read(request.POST, seen=forms.SlugField())["seen"]
    if "pass_over" in request.POST:
        pacing.pass_over(season.pk, seen)
    else:
        pacing.go(season.pk, seen, read(request.POST, to=forms.SlugField())["to"])


@button
def finish_at_home(request: HttpRequest, season: Season) -> None:
    use_browser_zone(request)
    pacing.finish_at_home(season.pk, **checked(ClosingForm(request.POST)))


@read_or_ask
@for_season
def evidence(request: HttpRequest, season: Season, id: str) -> HttpResponse:
    """A POST steers the step, or asks for computer classes."""
    step = showing.step_in(season, id)
    if "act" in request.POST:
        step.steer(stage_of(season.pk, season.stamp), request.POST.dict())
        return HttpResponse(status=204)
    if request.method == "POST":
        listing_of(season).evidence.ask_computers(season, for_teacher=True)
        return HttpResponse(status=204)
    if "image" in request.GET:
        return showing.image(request, season, step)
    if "reading" in request.GET:
        images.prepare()
        # Among several charts, students choose their own.
        reading = evidence_of(season).reading(*step.shows) if len(step.shows) == 1 else ""
        return render(request, "lessons/reading.html", {"reading": reading})
    return render(request, step.evidence_template, showing.context(request, season, step, None))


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
