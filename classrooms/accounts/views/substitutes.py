"""Making, withdrawing and opening a substitute's link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from classrooms.accounts import substitutes
from classrooms.accounts.access import LINK_STOPPED, for_teacher, own_season
from classrooms.accounts.forms import SubstituteForm
from classrooms.common import address
from classrooms.common.errors import explain
from classrooms.common.sent import checked
from classrooms.models import Season, Teacher
from classrooms.models.links import digest


@for_teacher
def panel(request: HttpRequest, teacher: Teacher, code: str) -> HttpResponse:
    season = own_season(teacher, code)
    if request.method != "POST":
        return _panel(request, season)
    secret = substitutes.issue(season, teacher, checked(SubstituteForm(request.POST))["days"])
    site = address.for_request(request)
    return _panel(request, season, link=site.url + reverse("substitute", args=[secret]), address=site)


@require_POST
@for_teacher
def withdraw(request: HttpRequest, teacher: Teacher, code: str) -> HttpResponse:
    season = own_season(teacher, code)
    substitutes.withdraw(season)
    return _panel(request, season, withdrawn=True)


@require_safe
@never_cache
def enter(request: HttpRequest, secret: str) -> HttpResponse:
    """It leads on at once, so that the secret is never in an address bar on the projector."""
    link = substitutes.working().filter(digest=digest(secret)).first()
    if not (link and link.season):
        return explain(request, str(LINK_STOPPED), 404)
    substitutes.hold(request.session, link.season.code, link)
    return redirect("dashboard", link.season.code)


def _panel(request: HttpRequest, season: Season, **context: object) -> HttpResponse:
    current = substitutes.working().filter(season=season).first()
    context = {"season": season, "current": current, "form": SubstituteForm(), **context}
    return render(request, "accounts/substitute.html", context)
