"""The pages that anyone may open, and that store nothing."""

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from classrooms.accounts.access import browser_in, with_browser
from classrooms.common import address, trouble
from classrooms.live import practice
from classrooms.models import Season
from classrooms.roster.forms.joining import JoinForm
from classrooms.site import browsers


@require_safe
@with_browser
def home(request: HttpRequest) -> HttpResponse:
    games = practice.unfinished(browser_in(request.COOKIES))
    return render(request, "site/home.html", {"form": JoinForm(), "games": games})


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Season.objects.exists()
    except DatabaseError as error:
        return HttpResponse(
            f"{trouble.noticed(error) or 'the database does not answer'}\n", "text/plain", 503
        )
    if found := trouble.present():
        return HttpResponse(f"{found}\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")


@require_safe
def check(request: HttpRequest) -> HttpResponse:
    browser = browsers.named_by(request.headers.get("User-Agent", ""))
    context = {"address": address.for_request(request), "browser": browser, "supported": browsers.supported()}
    return render(request, "site/check.html", context)
