"""Addresses that were typed from a board, or copied with the sentence around them."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import is_valid_path, reverse
from django.utils.encoding import escape_uri_path

from classrooms.common import codes

_AFTER_A_LINK = " /.,;:!?)]>\"'”’…"


def meant(request: HttpRequest) -> str | None:
    """The page that an unknown address stands for. No season is looked up, so it tells a guesser nothing."""
    if request.resolver_match or request.method not in ("GET", "HEAD"):
        return None
    found = next(filter(is_valid_path, _readings(request.path_info)), None)
    query = request.META.get("QUERY_STRING", "")
    return found and escape_uri_path(found) + (f"?{query}" if query else "")


def page_behind(request: HttpRequest) -> str | None:
    """For a page that answered a button and now asks for itself, as it does after a change of language.

    Its address takes only a POST. The page that holds the button is the nearest one above it.
    """
    try:
        came_from = urlsplit(request.headers.get("Referer", "")).path
    except ValueError:
        return None
    if request.method != "GET" or came_from != request.path:
        return None
    parts = request.path_info.strip("/").split("/")
    above = (f"/{'/'.join(parts[:end])}/" for end in range(len(parts) - 1, 0, -1))
    return next(filter(is_valid_path, above), reverse("home"))


def _readings(path: str) -> Iterator[str]:
    first, *rest = parts = path.rstrip(_AFTER_A_LINK).lstrip("/").split("/")
    if not first:
        yield reverse("home")
        return
    # A secret link keeps its case, so that comes first.
    yield f"/{'/'.join([first.lower(), *rest])}/"
    words = [part.lower() for part in parts]
    yield f"/{'/'.join(words)}/"
    for place, part in enumerate(parts):
        code = codes.normalised(part)
        if len(code) == codes.LENGTH and set(code) <= set(codes.ALPHABET):
            with_code = "/".join([*words[:place], code, *words[place + 1 :]])
            yield f"/{with_code}/" if rest else reverse("join", args=[code])
