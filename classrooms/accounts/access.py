"""Who is asking, and what is theirs. Every page about a class or a season starts here."""

import secrets
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from classrooms.accounts import substitutes
from classrooms.common import names, zones
from classrooms.common.errors import explain
from classrooms.common.sent import read
from classrooms.common.zones import known_zone
from classrooms.live import sql
from classrooms.models import Classroom, Link, Player, Season, Student, Teacher
from classrooms.models.links import digest

View = Callable[..., HttpResponse]

BROWSER_COOKIE = "turtle_browser"
BROWSER_SECONDS = 180 * 24 * 3600
_NEW_BROWSER = "turtles.new_browser"
_playing = sql.prepared(
    lambda code, browser: (
        Player.objects.filter(season__code=code, browser=browser, waits=False)
        .exclude(browser="")
        .select_related("season")
    )
)

SUBSTITUTE_ROUTES = frozenset(
    {
        *("dashboard", "dashboard-view", "projector", "projector-view", "results"),
        *("start", "next-call", "pause", "end", "timing", "homework", "lock", "computers"),
        *("step", "step-evidence", "chart-table", "finish-at-home"),
        *("claim", "settle", "person", "edit-person", "remove"),
        *("reopen", "approve-all", "leave-out", "let-in-more", "remove-device", "predators", "pick-address"),
    }
)
"""All that a substitute's link opens, in its own season. A new route is closed until it is named here."""
LINK_STOPPED = gettext_lazy("This substitute's link has expired, or was withdrawn. Ask for a new one.")


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data, or None for a blank form."""
    return request.POST if request.method == "POST" else None


def switch(request: HttpRequest) -> bool:
    """Buttons name the state that they want, not a flip, so that a repeat is harmless."""
    on: bool = read(request.POST, on=forms.BooleanField(required=False))["on"]
    return on


def browser_in(cookies: Mapping[str, str]) -> str:
    """What is stored of a browser's cookie. Blank if it has none."""
    return digest(cookies[BROWSER_COOKIE]) if cookies.get(BROWSER_COOKIE) else ""


def asker(request: HttpRequest) -> tuple[str, str]:
    """Their browser and their address, for limits. A cookie that they have only just been given is none."""
    browser = "" if _NEW_BROWSER in request.META else browser_in(request.COOKIES)
    return browser, request.META.get("REMOTE_ADDR", "")


def typed_here(request: HttpRequest, name: str) -> str:
    """As in `Device.typed`."""
    return digest(f"{request.COOKIES[BROWSER_COOKIE]} {names.key(name)}")


def with_browser(view: View) -> View:
    """Gives a browser its cookie with the form, so that sending the form twice makes one player."""

    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not request.COOKIES.get(BROWSER_COOKIE):
            request.META[_NEW_BROWSER] = request.COOKIES[BROWSER_COOKIE] = secrets.token_hex(16)
        secret = request.COOKIES[BROWSER_COOKIE]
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
        for player in _playing(code, browser_in(request.COOKIES)):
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
            with timezone.override(zones.of_browser(request, request.user.time_zone)):
                return view(request, request.user, **arguments)
        if request.headers.get("HX-Request"):
            return explain(request, _("You are signed out. Reload this page to sign in."), 403)
        return redirect_to_login(request.get_full_path())

    return never_cache(wrapped)


def for_administrator(view: View) -> View:
    @wraps(view)
    def wrapped(request: HttpRequest, teacher: Teacher, **arguments: Any) -> HttpResponse:
        if not teacher.administrator:
            raise PermissionDenied
        return view(request, teacher, **arguments)

    return for_teacher(wrapped)


def for_season(view: View) -> View:
    """Calls the view with the season of that code, for a teacher of its class or for its substitute."""

    @for_teacher
    def as_teacher(request: HttpRequest, teacher: Teacher, code: str, **arguments: Any) -> HttpResponse:
        return view(request, own_season(teacher, code), **arguments)

    @wraps(view)
    def wrapped(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
        if not _comes_as_substitute(request, code):
            return as_teacher(request, code=code, **arguments)
        link = substitute_link(request, code)
        if not (link and link.season and link.made_by):
            return explain(request, str(LINK_STOPPED), 403)
        if not (request.resolver_match and request.resolver_match.url_name in SUBSTITUTE_ROUTES):
            return explain(
                request, _("A substitute's link runs the season. This page is its teacher's."), 403
            )
        with timezone.override(zones.of_browser(request, link.made_by.time_zone)):
            return view(request, link.season, **arguments)

    return never_cache(wrapped)


def substitute_link(request: HttpRequest, code: str) -> Link | None:
    """The working link by which someone who does not teach this season runs it."""
    if not _comes_as_substitute(request, code):
        return None
    links = substitutes.held(request.session).select_related("season__classroom", "made_by")
    return links.filter(season__code=code).first()


def _comes_as_substitute(request: HttpRequest, code: str) -> bool:
    """A teacher who tries out their own link is still the teacher."""
    return substitutes.was_held(request.session, code) and not (
        isinstance(request.user, Teacher) and request.user.classrooms.filter(seasons__code=code).exists()
    )


def own_classroom(teacher: Teacher, pk: int) -> Classroom:
    return get_object_or_404(teacher.classrooms, pk=pk)


def own_season(teacher: Teacher, code: str) -> Season:
    return get_object_or_404(
        Season.objects.select_related("classroom"), classroom__teachers=teacher, code=code
    )


def only_of(game: str, season: Season) -> Season:
    """For a route that is one game's own."""
    if season.game != game:
        raise Http404
    return season


def teaches(request: HttpRequest, season: Season) -> bool:
    return isinstance(request.user, Teacher) and request.user.classrooms.filter(seasons=season).exists()


def runs(request: HttpRequest, season: Season) -> bool:
    """As its teacher or its substitute."""
    return teaches(request, season) or substitute_link(request, season.code) is not None


read_or_ask = require_http_methods(["GET", "HEAD", "POST"])


def button(action: Callable[..., None]) -> View:
    @wraps(action)
    def view(request: HttpRequest, season: Season, **arguments: Any) -> HttpResponse:
        # A page that gets no pushes asks to be loaded again.
        reload = "reload" in request.POST
        action(request, season, **arguments)
        return HttpResponseClientRefresh() if reload else HttpResponse(status=204)

    return require_POST(for_season(view))


def use_browser_zone(request: HttpRequest) -> None:
    """A date that the teacher types is in the zone of the browser that they type it in."""
    if zone := known_zone(request.POST.get("time_zone", "")[:64]):
        Teacher.objects.filter(pk=request.user.pk or 0).update(time_zone=zone.key)
        timezone.activate(zone)


def for_student(view: View) -> View:
    """Calls the view with that student, if the teacher teaches their class."""

    @wraps(view)
    def wrapped(request: HttpRequest, teacher: Teacher, pk: int, **arguments: int) -> HttpResponse:
        students = Student.objects.select_related("classroom")
        return view(request, get_object_or_404(students, classroom__teachers=teacher, pk=pk), **arguments)

    return for_teacher(wrapped)
