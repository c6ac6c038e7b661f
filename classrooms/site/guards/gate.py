"""An ASGI application around the site's own, as Django reads a whole body before any of our code runs.

Each worker counts for itself. A school has one address, so an address gets what thousands of students need.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings

from classrooms.accounts.access import BROWSER_COOKIE
from classrooms.common.counting import AtOnce, PerMinute, Shares
from classrooms.live.consumer import TRY_AGAIN, Scope
from classrooms.site.guards import sizes
from classrooms.site.guards.answers import Refusal, answer

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]
Who = tuple[int | None, str]
"""A browser, if it has a cookie of ours, and its address."""

TOO_TALKATIVE = 1008
_COOKIES = [
    re.compile(rb"\b%s=([^;]+)" % name.encode()) for name in (BROWSER_COOKIE, settings.SESSION_COOKIE_NAME)
]


@dataclass(frozen=True)
class Allowance:
    browser: int
    address: int
    everyone: int | None = None

    def shares(self, browser: int | None, address: str) -> Shares:
        shares: Shares = [] if browser is None else [(browser, self.browser)]
        # Programs without a cookie can't use up the share of the students at their address.
        shares.append(((address, browser is None), self.address))
        return shares if self.everyone is None else [*shares, (None, self.everyone)]


@dataclass(frozen=True)
class Allowances:
    requests_a_minute: Allowance = Allowance(30_000, 300_000)
    requests_at_once: Allowance = Allowance(128, 6_000)
    uploads_at_once: Allowance = Allowance(2, 8, 16)
    sockets: Allowance = Allowance(64, 6_000, 10_000)
    socket_messages_a_minute: int = 600
    body_seconds: float = 120


class Gate:
    def __init__(self, site: Application, allowed: Allowances | None = None) -> None:
        self._site, self._allowed = site, allowed or Allowances()
        self._recent = PerMinute()
        self._requests, self._uploads, self._sockets = AtOnce(), AtOnce(), AtOnce()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._site(scope, receive, send)
        headers = dict(scope["headers"])
        who = _browser(headers.get(b"cookie", b"")), (scope.get("client") or [""])[0]
        calm = self._recent.spend(self._allowed.requests_a_minute.shares(*who))
        if scope["type"] == "websocket":
            shares = self._allowed.sockets.shares(*who)
            if not (calm and self._sockets.has_room(shares)):
                return await _turn_away(receive, send)
            with self._sockets.holding(shares):
                return await self._site(scope, self._calmed(receive, send, who), send)
        refusal = await self._request(scope, headers, who, receive, send) if calm else Refusal.TOO_MANY
        if refusal:
            sent, body = answer(refusal, headers)
            await send({"type": "http.response.start", "status": refusal.status, "headers": sent})
            await send({"type": "http.response.body", "body": b"" if scope["method"] == "HEAD" else body})
        return None

    async def _request(
        self,
        scope: Scope,
        headers: dict[bytes, bytes],
        who: Who,
        receive: Receive,
        send: Send,
    ) -> Refusal | None:
        if len(scope["path"]) + len(scope["query_string"]) > sizes.ADDRESS_BYTES:
            return Refusal.ADDRESS_TOO_LONG
        most = sizes.most_at(scope["path"])
        # The server has checked that a length is a number. A body in chunks names none, and may be any size.
        named = int(headers.get(b"content-length", 0))
        if named > most:
            return Refusal.TOO_LARGE
        size = most if b"transfer-encoding" in headers else named
        requests = self._allowed.requests_at_once.shares(*who)
        uploads = self._allowed.uploads_at_once.shares(*who) if size > sizes.BODY_BYTES else []
        if not (self._requests.has_room(requests) and self._uploads.has_room(uploads)):
            return Refusal.TOO_MANY
        with self._requests.holding(requests), self._uploads.holding(uploads):
            if size:
                read = await _whole_body(receive, most, self._allowed.body_seconds)
                if isinstance(read, Refusal):
                    return read
                receive = _again(read, receive)
            await self._site(scope, receive, send)
        return None

    def _calmed(self, receive: Receive, send: Send, who: Who) -> Receive:
        """A page says every few seconds that it is there, and sends its moves."""
        said, own = PerMinute(), ("socket", self._allowed.socket_messages_a_minute)
        requests = self._allowed.requests_a_minute.shares(*who)

        def allows(message: Message) -> bool:
            # A move costs what its POST would, or each new socket would bring a fresh allowance.
            is_move = (message.get("text") or "").startswith("{")
            return said.spend([own]) and (not is_move or self._recent.spend(requests))

        async def calmed() -> Message:
            message = await receive()
            if message["type"] == "websocket.receive" and not allows(message):
                await send({"type": "websocket.close", "code": TOO_TALKATIVE, "reason": "too many messages"})
                return {"type": "websocket.disconnect", "code": TOO_TALKATIVE}
            return message

        return calmed


def _browser(cookies: bytes) -> int | None:
    for pattern in _COOKIES:
        if found := pattern.search(cookies):
            return hash(found[1])
    return None


async def _turn_away(receive: Receive, send: Send) -> None:
    """The page polls meanwhile, so its student plays on."""
    if (await receive())["type"] == "websocket.connect":
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.close", "code": TRY_AGAIN, "reason": "too many sockets"})


async def _whole_body(receive: Receive, most: int, seconds: float) -> Message | Refusal:
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > most:
                    return Refusal.TOO_LARGE
                if not message.get("more_body"):
                    return {"type": "http.request", "body": bytes(body)}
    except TimeoutError:
        return Refusal.TOO_SLOW
    return message


def _again(first: Message, receive: Receive) -> Receive:
    unread = [first]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
