"""Running a trial. It stores nothing: the page sends the trials so far, and saves them with its answer."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.accounts.access import asker
from classrooms.common.limits import STUDENT_PAGES
from classrooms.common.sent import Number, read
from classrooms.common.spreadsheets import csv_bytes, download
from classrooms.race.lessons import trials
from classrooms.race.lessons.results import results

_SURVIVAL = "survival-"


@require_safe
def run(request: HttpRequest) -> HttpResponse:
    STUDENT_PAGES.spend(*asker(request))
    own, older = trials.read(request.GET.get("trials", "")), "older" in request.GET
    if "download" in request.GET:
        return download("loggerheads.csv", csv_bytes(trials.file(own)))
    mode = forms.ChoiceField(choices=[(one, one) for one in ("try", "attach")], required=False)
    sent = read(request.GET, shown=Number(required=False), mode=mode)
    typed = {
        key.removeprefix(_SURVIVAL): request.GET[key] for key in request.GET if key.startswith(_SURVIVAL)
    }
    shown = sent["shown"]
    if typed:
        own, shown = trials.added(
            own, trials.typed(typed, request.GET.get("guess", ""), in_hundred=not older)
        )
    return render(request, "race/try_it/results.html", {**results(own, shown, older), "mode": sent["mode"]})
