"""Who may open which socket: the same people as may open its page, and only from this site's pages."""

from dataclasses import dataclass
from importlib import import_module
from types import SimpleNamespace
from typing import cast
from urllib.parse import parse_qs

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.http.cookie import parse_cookie

from classrooms.accounts import substitutes
from classrooms.accounts.access import browser_in
from classrooms.common import regions
from classrooms.live.consumer import REFUSED, Scope
from classrooms.live.picture import Audience, Viewer
from classrooms.live.reading import stage_of
from classrooms.live.stage import Stage
from classrooms.models import Season


@dataclass(frozen=True)
class Leader(Viewer):
    """A teacher or a substitute. Each picture asks again, so the socket ends with their session or link."""

    session_key: str = ""

    @property
    def person(self) -> str:
        return self.session_key

    def may_watch(self, stage: Stage) -> bool:
        session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        user = get_user(cast(HttpRequest, SimpleNamespace(session=session)))
        return user.pk in stage.teachers or substitutes.held(session).filter(season=stage.season.pk).exists()


def admit(scope: Scope) -> tuple[int, Viewer] | None:
    route = scope["url_route"]["kwargs"]
    found = Season.objects.filter(code=route["code"]).values_list("pk", "stamp").first()
    if found is None or not _from_this_site(scope):
        return None
    audience, cookies = route["audience"], parse_cookie(_header(scope, b"cookie"))
    if audience is Audience.STUDENT:
        viewer = Viewer(audience, _language(scope), browser=browser_in(cookies))
    else:
        viewer = Leader(audience, _language(scope), session_key=_session_key(cookies))
    return (found[0], viewer) if viewer.may_watch(stage_of(*found)) else None


class CheckConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Says one word, so that the check page knows that sockets get through."""

    channel_layer_alias = None

    async def connect(self) -> None:
        await self.accept()
        if _from_this_site(self.scope):
            await self.send("ok")
        await self.close(1000 if _from_this_site(self.scope) else REFUSED)


class UnknownConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    channel_layer_alias = None

    async def connect(self) -> None:
        await self.accept()
        await self.close(REFUSED)


def _header(scope: Scope, name: bytes) -> str:
    return "; ".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)


def _from_this_site(scope: Scope) -> bool:
    """Browsers always name the page's origin. A program that names none has no one's cookies to borrow."""
    origin = _header(scope, b"origin")
    schemes = ["https"] if settings.HTTPS else ["http", "https"]
    return origin in (
        "",
        settings.PUBLIC_URL,
        *(f"{scheme}://{_header(scope, b'host')}" for scheme in schemes),
    )


def _session_key(cookies: dict[str, str]) -> str:
    key = cookies.get(settings.SESSION_COOKIE_NAME, "")
    return key if key.isalnum() else ""


def _language(scope: Scope) -> str:
    """The page says which language it was drawn in."""
    asked = parse_qs(scope["query_string"].decode("latin-1")).get("language", [""])[0]
    return asked if regions.is_offered(asked) else settings.LANGUAGE_CODE
