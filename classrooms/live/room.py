"""The sockets of one season in this process, fed from one subscription and one reading of each change."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Protocol

from channels.layers import get_channel_layer
from django.db import Error as DatabaseError
from django.utils import translation

from classrooms.live.announcing import Change, group_name
from classrooms.live.picture import Audience, Painter, Picture, Viewer
from classrooms.live.stage import scene_of
from classrooms.live.threads import in_thread
from classrooms.models import Season

logger = logging.getLogger(__name__)
COUNTER_SECONDS = 0.2
"""Moves that come within this time reach the counters together."""
RETRY_SECONDS = 1
RESUBSCRIBE_SECONDS = 3600
"""Well before a channel layer lets a membership lapse."""


class Watcher(Protocol):
    viewer: Viewer

    def show(self, revision: int, picture: Picture | None) -> None:
        """None means that this viewer may no longer watch."""

    def beat(self) -> None: ...

    def is_answering(self) -> bool: ...


class Room:
    def __init__(self, season_id: int, paint: Painter) -> None:
        self.season_id = season_id
        self.watchers: set[Watcher] = set()
        self.revision = -1
        self.player_ids: dict[str, int] = {}
        self._paint = paint
        self._changed, self._urgent = asyncio.Event(), asyncio.Event()
        self._tasks = [asyncio.create_task(self._follow()), asyncio.create_task(self._listen())]

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def hear(self, change: Change) -> None:
        if change.revision > self.revision:
            self.wake(change.urgent)

    def wake(self, urgent: bool = True) -> None:
        self._changed.set()
        if urgent:
            self._urgent.set()

    def shows_presence(self) -> bool:
        return any(watcher.viewer.audience is Audience.DASHBOARD for watcher in self.watchers)

    async def _follow(self) -> None:
        while True:
            await self._changed.wait()
            with suppress(TimeoutError):
                async with asyncio.timeout(COUNTER_SECONDS):
                    await self._urgent.wait()
            self._changed.clear()
            self._urgent.clear()
            try:
                await self._refresh()
            except Exception as error:
                logger.warning(
                    "A season was not drawn: %r", error, exc_info=not isinstance(error, DatabaseError)
                )
                await asyncio.sleep(RETRY_SECONDS)
                self.wake()

    async def _refresh(self) -> None:
        watchers = list(self.watchers)
        self.revision, pictures = await in_thread(partial(self._draw, {w.viewer for w in watchers}))
        for watcher in watchers:
            watcher.show(self.revision, pictures.get(watcher.viewer))

    def _draw(self, viewers: Iterable[Viewer]) -> tuple[int, dict[Viewer, Picture]]:
        try:
            scene = scene_of(self.season_id)
        except Season.DoesNotExist:
            return self.revision, {}
        self.player_ids = {player.browser: pk for pk, player in scene.stage.players.items() if player.browser}
        pictures = {}
        for language in {viewer.language for viewer in viewers}:
            with translation.override(language):
                for viewer in viewers:
                    if viewer.language == language and viewer.may_watch(scene.stage):
                        pictures[viewer] = self._paint(scene, viewer)
        return scene.revision, pictures

    async def _listen(self) -> None:
        """Changes made by other workers. Whatever goes wrong with the channel layer, it tries again."""
        while True:
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(RESUBSCRIBE_SECONDS):
                        await self._subscribe()
            except Exception as error:
                logger.info("A subscription was lost: %r", error)
            await asyncio.sleep(RETRY_SECONDS)

    async def _subscribe(self) -> None:
        layer, group = get_channel_layer(), group_name(self.season_id)
        channel = await layer.new_channel()
        try:
            await layer.group_add(group, channel)
            while True:
                message = await layer.receive(channel)
                self.hear(Change(self.season_id, message["revision"], message["urgent"]))
        finally:
            with suppress(Exception):
                await layer.group_discard(group, channel)
