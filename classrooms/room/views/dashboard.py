"""The teacher's live pages: the dashboard and the projector."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from classrooms.accounts.access import asker, for_season
from classrooms.common import address
from classrooms.common.limits import WRONG_CODES
from classrooms.common.sent import read
from classrooms.live.picture import Audience
from classrooms.models import Season
from classrooms.room import other_classes
from classrooms.room.catalogue import listing_of
from classrooms.room.forms import PACE_FIELDS, ClosingForm, HomeworkForm, PaceForm
from classrooms.room.views import pictures


@require_safe
@ensure_csrf_cookie
@for_season
def page(request: HttpRequest, season: Season, audience: Audience) -> HttpResponse:
    WRONG_CODES.known_at(asker(request)[1], season.code)
    site, others = address.for_request(request), other_classes.of(request, season)
    return pictures.page(
        request,
        season,
        audience,
        address=site,
        addresses=address.choices(request),
        join_url=site.url + reverse("join", args=[season.code]),
        pace_form=PaceForm(initial={key: getattr(season, key) for key in PACE_FIELDS}),
        homework_form=HomeworkForm(initial={"closes_at": season.closes_at, "more_tries": season.more_tries}),
        not_started=other_classes.not_started(others),
        with_homework=other_classes.with_homework(others),
        reopen_form=ClosingForm(auto_id="id_reopen_%s"),
    )


@require_safe
@for_season
def view(request: HttpRequest, season: Season, audience: Audience) -> HttpResponse:
    return pictures.whole_view(request, season, audience)


@require_safe
@for_season
def season_on_paper(request: HttpRequest, season: Season) -> HttpResponse:
    if not (paper := listing_of(season).paper):
        raise Http404
    return paper(request, season)


@require_POST
@for_season
def pick_address(request: HttpRequest, season: Season) -> HttpResponse:
    gone = {"invalid_choice": _("This computer no longer has that address. Reload the page.")}
    offered = forms.ChoiceField(
        choices=[(host, host) for host in address.choices(request)], error_messages=gone
    )
    address.pick(request, read(request.POST, host=offered)["host"])
    return redirect("dashboard", season.code)
