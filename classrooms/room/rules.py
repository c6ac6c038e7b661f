"""A game's rules, as a page or as a file."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from classrooms.common.regions import without_region


def rules_page(request: HttpRequest, game: str, **context: object) -> HttpResponse:
    context["text"] = f"{game}/all_rules.html"
    if "download" not in request.GET:
        return render(request, "room/rules.html", context)
    # One file that opens anywhere, so it carries its own style.
    style = (settings.ASSETS / "static/room/download.css").read_text(encoding="utf-8")
    response = render(request, "room/rules_file.html", {**context, "style": style})
    name = f"{game.replace('_', '-')}-rules-{without_region(request.LANGUAGE_CODE)}.html"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
