"""One rule for all times: they are shown, and typed, in the time zone of the browser that reads them."""

from urllib.parse import unquote
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.http import HttpRequest

ZONE_COOKIE = "turtle_zone"
"""`static/common/times.js` sets it, on a teacher's pages only."""


def known_zone(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


def of_browser(request: HttpRequest, otherwise: str) -> ZoneInfo | str:
    return known_zone(unquote(request.COOKIES.get(ZONE_COOKIE, ""))[:64]) or otherwise
