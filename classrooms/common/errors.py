"""Answers that say no, as a page for a person or as a sentence for a script."""

import sys
from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from classrooms.common import mistyped, trouble


def explain(request: HttpRequest, text: str, status: int) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(text, "text/plain; charset=utf-8", status)
    # Without the request, or a missing icon's page would use up the messages that wait for the next one.
    context = {"text": text, "status": status, **_visitor(request, status)}
    return HttpResponse(render_to_string("common/refused.html", context), status=status)


def _visitor(request: HttpRequest, status: int) -> dict[str, object]:
    """A teacher keeps their own menu, unless asking the database may be the trouble itself."""
    if status == 429 or status >= 500 or not hasattr(request, "user"):
        return {}
    try:
        return {"csrf_token": get_token(request), "user": request.user.is_authenticated and request.user}
    except DatabaseError:
        return {}


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    """As when someone opens a button's address from their history. Django's own answer is a blank page."""
    if page := mistyped.page_behind(request):
        return HttpResponseRedirect(page)
    response = explain(
        request, _("This address belongs to a button. Go back to its page and try again."), 405
    )
    response["Allow"] = allowed
    return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return explain(request, _("This page is out of date, or cookies are off. Reload it and try again."), 403)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, _("This page is not for your account."), 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if page := mistyped.meant(request):
        return HttpResponseRedirect(page)
    return explain(request, _("There is nothing at this address, or it belongs to someone else."), 404)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, _("That request was too large, or could not be read."), 400)


def cannot_store(request: HttpRequest, found: trouble.Trouble) -> HttpResponse:
    """Only a teacher, or someone at the server itself, is told of its folders and commands."""
    at_the_server = not settings.PUBLIC_URL and request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1")
    teaches = False
    with suppress(DatabaseError):
        teaches = hasattr(request, "user") and request.user.is_authenticated
    if request.path.startswith("/play/") or not (teaches or at_the_server):
        return explain(request, found.cause + " " + _("Tell your teacher."), 503)
    return explain(request, found.advice, 503)


def server_error(request: HttpRequest) -> HttpResponse:
    # Saving a session fails outside the view, where the middleware does not see it.
    if (error := sys.exception()) and (found := trouble.noticed(error)):
        return cannot_store(request, found)
    return explain(request, _("Something went wrong on our side. Try again."), 500)
