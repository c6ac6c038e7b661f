"""Who is asking, and what is theirs. Every page about a class or a season starts here."""

import secrets
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from classrooms.models import Classroom, Player, Season, Teacher
from classrooms.models.links import digest
from classrooms.views.errors import explain

View = Callable[..., HttpResponse]

BROWSER_COOKIE = "turtle_browser"
BROWSER_SECONDS = 180 * 24 * 3600


def browser_in(cookies: Mapping[str, str]) -> str:
    """What is stored of a browser's cookie. Blank if it has none."""
    return digest(cookies[BROWSER_COOKIE]) if cookies.get(BROWSER_COOKIE) else ""


def asker(request: HttpRequest) -> tuple[str, str]:
    """Their browser and their address, for limits."""
    return browser_in(request.COOKIES), request.META.get("REMOTE_ADDR", "")


def with_browser(view: View) -> View:
    """Gives a browser its cookie with the form, so that sending the form twice makes one player."""

    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: Any) -> HttpResponse:
        secret = request.COOKIES[BROWSER_COOKIE] = request.COOKIES.get(BROWSER_COOKIE) or secrets.token_hex(
            16
        )
        response = view(request, **arguments)
        if secret.isascii() and secret.isalnum():
            response.set_cookie(
                BROWSER_COOKIE, secret, BROWSER_SECONDS, secure=settings.HTTPS, httponly=True, samesite="Lax"
            )
        return response

    return never_cache(wrapped)


def for_player(view: View) -> View:
    """Calls the view with the player whom this browser holds in the season of that code."""

    @wraps(view)
    def wrapped(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
        players = Player.objects.exclude(browser="").select_related("season").defer("season__plan")
        if player := players.filter(season__code=code, browser=browser_in(request.COOKIES)).first():
            return view(request, player, **arguments)
        if request.method == "GET" and not request.headers.get("HX-Request"):
            return redirect("join", code)
        return explain(request, _("This device is not in that season. Type the code to join."), 403)

    return never_cache(wrapped)


def for_teacher(view: View) -> View:
    """Calls the view with the teacher who is signed in, and shows times in their zone."""

    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if isinstance(request.user, Teacher):
            with timezone.override(request.user.time_zone):
                return view(request, request.user, **arguments)
        if request.headers.get("HX-Request"):
            return explain(request, _("You are signed out. Reload this page to sign in."), 403)
        return redirect_to_login(request.get_full_path())

    return never_cache(wrapped)


def for_season(view: View) -> View:
    """Calls the view with the season of that code, if the teacher teaches its class."""

    @wraps(view)
    def wrapped(request: HttpRequest, teacher: Teacher, code: str, **arguments: Any) -> HttpResponse:
        return view(request, own_season(teacher, code), **arguments)

    return for_teacher(wrapped)


def own_classroom(teacher: Teacher, pk: int) -> Classroom:
    return get_object_or_404(teacher.classrooms, pk=pk)


def own_season(teacher: Teacher, code: str) -> Season:
    return get_object_or_404(
        Season.objects.select_related("classroom"), classroom__teachers=teacher, code=code
    )


def teaches(request: HttpRequest, season: Season) -> bool:
    return isinstance(request.user, Teacher) and request.user.classrooms.filter(seasons=season).exists()
