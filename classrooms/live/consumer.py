"""One page's socket. It only ever holds the latest picture, so a slow reader delays nobody."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError

from classrooms.common.refusals import Malformed
from classrooms.live.feed import Feed
from classrooms.live.hub import Hub
from classrooms.live.moves import Submission
from classrooms.live.picture import Audience, Picture, Viewer
from classrooms.live.threads import in_thread

Scope = dict[str, Any]
Doorkeeper = Callable[[Scope], tuple[int, Viewer] | None]
"""Says which season this socket may watch, and as whom."""

REFUSED, TRY_AGAIN = 4403, 1013
ANSWER_SECONDS = 5
FRESH_SECONDS = 0.75
"""A picture that went out this recently does for a heartbeat."""


class SeasonConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    # The room subscribes once for all its sockets, so this one needs no channel of its own.
    channel_layer_alias = None
    viewer: Viewer

    def __init__(self, hub: Hub, admit: Doorkeeper) -> None:
        super().__init__()
        self._hub, self._admit = hub, admit
        self._season_id: int | None = None
        self._latest: tuple[int, Picture | None] | None = None
        self._due = asyncio.Event()
        self._beat_due = False
        self._answered_at, self._pushed_at = time.monotonic(), -FRESH_SECONDS

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        sender = asyncio.create_task(self._keep_sending())
        try:
            # With one source of messages, Channels' task for each of them is pure cost.
            with suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            sender.cancel()
            if self._season_id is not None:
                self._hub.leave(self._season_id, self)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels' own visits Django's one shared thread for every message, where any job can block it."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        # A page can't tell a refused handshake from a filter, and would try for ever.
        await self.accept()
        try:
            admitted = await in_thread(partial(self._admit, self.scope))
        except DatabaseError:
            await self.close(TRY_AGAIN)
            return
        if admitted is None:
            await self.close(REFUSED)
            return
        self._season_id, self.viewer = admitted
        self._hub.enter(self._season_id, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A page says every few seconds that it is there, and sends its moves as JSON.

        A move that is not taken gets no revision. The page then posts it, and that answer says why.
        """
        self._answered_at = time.monotonic()
        if self._season_id is None or not text_data or not text_data.startswith("{"):
            return
        sent, revision = _submission(text_data), None
        if sent and self.viewer.audience is Audience.STUDENT:
            revision = await self._hub.submit(self._season_id, self, sent)
        with suppress(OSError, RuntimeError):
            await self.send(json.dumps({"answer": sent and sent.sequence, "saved": revision}))

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    def show(self, revision: int, picture: Picture | None) -> None:
        self._latest = revision, picture
        self._due.set()

    def beat(self) -> None:
        if time.monotonic() - self._pushed_at > FRESH_SECONDS:
            self._beat_due = True
            self._due.set()

    def is_answering(self) -> bool:
        return time.monotonic() - self._answered_at < ANSWER_SECONDS

    async def _keep_sending(self) -> None:
        feed = Feed()
        # The socket can close under a send. Its `disconnect` follows, and ends this consumer.
        with suppress(OSError, RuntimeError):
            while await self._due.wait():
                self._due.clear()
                if self._latest is None:
                    continue
                revision, picture = self._latest
                if picture is None:
                    await self.close(REFUSED)
                    return
                if picture != feed.shown:
                    await self.send(feed.push(revision, picture))
                    self._pushed_at = time.monotonic()
                if self._beat_due:
                    self._beat_due = False
                    await self.send(f'{{"beat":{revision}}}')


def _submission(text: str) -> Submission | None:
    try:
        fields = {name: str(value) for name, value in json.loads(text).items()}
        # A lone surrogate passes as JSON, but can't be stored.
        "".join(fields.values()).encode()
        return Submission.read(fields)
    except (ValueError, RecursionError, Malformed):
        return None
