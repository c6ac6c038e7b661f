"""Choosing which of a laptop's addresses students are shown."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms.accounts.access import for_season
from classrooms.common import address
from classrooms.common.sent import read
from classrooms.models import Season


@require_POST
@for_season
def pick_address(request: HttpRequest, season: Season) -> HttpResponse:
    gone = {"invalid_choice": _("This computer no longer has that address. Reload the page.")}
    offered = forms.ChoiceField(
        choices=[(host, host) for host in address.choices(request)], error_messages=gone
    )
    address.pick(request, read(request.POST, host=offered)["host"])
    return redirect("dashboard", season.code)
