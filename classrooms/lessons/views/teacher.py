"""Moving the class, and what the projector and the dashboard fetch in a step."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from classrooms.accounts.access import button, for_season, read_or_ask, use_browser_zone
from classrooms.common.charts import images
from classrooms.common.sent import checked, read
from classrooms.coursework.catalogue import listing_of
from classrooms.coursework.evidence import evidence_of
from classrooms.lessons import pacing
from classrooms.lessons.views import showing
from classrooms.live.reading import stage_of
from classrooms.models import Season
from classrooms.room.forms import ClosingForm


@button
def go(request: HttpRequest, season: Season) -> None:
    if "pass_over" in request.POST:
        pacing.pass_over(season.pk, read(request.POST, seen=forms.SlugField())["seen"])
        return
    sent = read(request.POST, seen=forms.SlugField(), to=forms.SlugField())
    pacing.go(season.pk, sent["seen"], sent["to"])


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
