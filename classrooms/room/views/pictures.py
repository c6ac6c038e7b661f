"""A live page, and the same picture again for a page that has no socket."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from classrooms.accounts.access import browser_in, runs, substitute_link
from classrooms.live.picture import Audience, Picture, Viewer
from classrooms.live.reading import scene_of
from classrooms.models import Season
from classrooms.room.catalogue import listing_of
from classrooms.room.painting import paint


def page(request: HttpRequest, season: Season, audience: Audience, **context: object) -> HttpResponse:
    revision, picture = _picture(request, season, audience)
    message = picture.message(revision)
    drawn = {"parts": message["parts"], "marks": picture.marks, "picture": message}
    if audience is not Audience.STUDENT:
        context["substitute"] = substitute_link(request, season.code)
    listing = listing_of(season)
    if listing.around:
        context |= listing.around(request, season)
    template = f"{listing.screens.templates}/{audience}.html"
    return render(request, template, {"season": season, "audience": audience, **drawn, **context})


def whole_view(request: HttpRequest, season: Season, audience: Audience) -> HttpResponse:
    revision, picture = _picture(request, season, audience)
    return HttpResponse(picture.text(revision), "application/json")


def _picture(request: HttpRequest, season: Season, audience: Audience) -> tuple[int, Picture]:
    scene = scene_of(season.pk)
    if audience is Audience.STUDENT:
        viewer = Viewer(audience, request.LANGUAGE_CODE, browser=browser_in(request.COOKIES))
        allowed = viewer.may_watch(scene.stage)
    else:
        viewer = Viewer(audience, request.LANGUAGE_CODE, teacher_id=request.user.pk)
        allowed = viewer.may_watch(scene.stage) or runs(request, season)
    if not allowed:
        raise PermissionDenied
    return scene.revision, paint(scene, viewer)
