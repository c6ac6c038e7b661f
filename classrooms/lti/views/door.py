"""What a platform calls. None of it trusts a cookie, so it needs no token against forgery."""

import secrets

from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from classrooms.accounts.access import browser_in, read_or_ask, with_browser
from classrooms.common.refusals import Refused
from classrooms.common.sent import read
from classrooms.lti import addresses, launches
from classrooms.lti.failures import TurnedAway
from classrooms.models.links import digest
from classrooms.models.lti import Launch, Platform

_HINTS = ("login_hint", "lti_message_hint")


def _text(most: int = 4000) -> forms.CharField:
    return forms.CharField(max_length=most, required=False, strip=False)


@csrf_exempt
@never_cache
@read_or_ask
def login(request: HttpRequest) -> HttpResponse:
    asked = read(request.POST or request.GET, **{name: _text() for name in ("iss", "client_id", *_HINTS)})
    try:
        platform = launches.asked_by(asked["iss"], asked["client_id"])
    except TurnedAway as refusal:
        return refused_in_frame(request, refusal)
    onward = {name: value for name, value in asked.items() if value}
    if request.headers.get("Sec-Fetch-Dest") == "document":
        return HttpResponseRedirect(reverse("lti-window", query=onward), status=303)
    # In a frame, or in a browser that does not say.
    secret = secrets.token_urlsafe(24)
    context = {
        "here": reverse("lti-window", query=onward),
        "apart": reverse("lti-window", query={**onward, "frame": digest(secret)}),
        "secret": secret,
    }
    origins = addresses.of(platform)
    return addresses.opened_to(origins, render(request, "lti/frame.html", context), framed_by=origins)


def refused_in_frame(request: HttpRequest, refusal: Refused) -> HttpResponse:
    """Only a sentence, so anyone may frame it. Otherwise its reader would see an empty box."""
    page = render(request, "lti/refused.html", {"text": str(refusal)}, status=refusal.status)
    return addresses.opened_to(set(), page, framed_by={"*"})


@require_safe
@with_browser
def window(request: HttpRequest) -> HttpResponse:
    """Apart from `login`, which a platform may post to. The browser's cookie is then withheld."""
    asked = read(request.GET, frame=_text(64), **{name: _text() for name in ("iss", "client_id", *_HINTS)})
    platform = launches.asked_by(asked["iss"], asked["client_id"])
    own_url = addresses.own(request, "lti-launch")
    hints = {name: asked[name] for name in _HINTS if asked[name]}
    return HttpResponseRedirect(
        launches.login_url(platform, browser_in(request.COOKIES), asked["frame"], own_url, hints)
    )


@csrf_exempt
@never_cache
@require_POST
def launch(request: HttpRequest) -> HttpResponse:
    sent = read(request.POST, state=_text(), id_token=_text(100_000), error=_text())
    if sent["error"]:
        raise TurnedAway(_("The school's system did not sign you in. Reload your course, and try again."))
    ticket = launches.receive(sent["state"], sent["id_token"])
    return HttpResponseRedirect(reverse("lti-enter", args=[ticket]), status=303)


@require_safe
@never_cache
def picked(request: HttpRequest, secret: str) -> HttpResponse:
    """The frame asks how its window is getting on, as only the frame can hand a pick to the platform."""
    found = Launch.objects.filter(frame=digest(secret), expires_at__gt=timezone.now()).order_by("pk").last()
    if found is None:
        raise Http404
    return JsonResponse({"waits": found.message.get("role") == "teacher", **found.reply})


@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    if not (settings.PUBLIC_URL or Platform.objects.exists()):
        raise Http404
    from classrooms.lti.wire.keys import own_set

    return JsonResponse(own_set())
