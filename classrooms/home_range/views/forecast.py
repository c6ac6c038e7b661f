"""Under a season form's change: how often a class of this size sees it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from classrooms.accounts.access import for_teacher
from classrooms.common.sent import read
from classrooms.home_range.forms.forecast import ForecastForm
from classrooms.home_range.review.lab import forecasts
from classrooms.home_range.review.lab.forecasts import Forecast
from classrooms.models import Teacher


@require_POST
@for_teacher
def forecast(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    """While bots play, the form sends back the key that it waits for."""
    awaited = read(request.POST, awaited=forms.CharField(max_length=64, required=False))["awaited"]
    test = ForecastForm(teacher, request.POST).rehearsals()
    key = forecasts.key_of(test) if test else ""
    if awaited and awaited != key:
        forecasts.withdraw(awaited)
    if test is None:
        return HttpResponse()
    trial = forecasts.ask(test, again=awaited != key)
    context: dict[str, object] = {"test": test}
    if trial and trial.finished:
        context["forecast"] = Forecast(test, [one["gap"] for one in trial.decks]) if trial.decks else None
    elif awaited == key:
        # Nothing is swapped, so a screen reader is not told the same again.
        return HttpResponse(status=204)
    else:
        context["awaited"] = key
    return render(request, "home_range/worlds/forecast.html", context)
