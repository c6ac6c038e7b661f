"""The sockets of one season in this process, fed from one reading of each change."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Protocol

from django.db import Error as DatabaseError
from django.utils import translation

from classrooms.live.announcing import Change
from classrooms.live.inbox import Inbox
from classrooms.live.picture import Audience, Painter, Picture, Viewer
from classrooms.live.stage import Scene, forget, scene_of
from classrooms.live.threads import in_thread
from classrooms.models import Season

logger = logging.getLogger(__name__)
HEARTBEAT_SECONDS = 1.0
PRESENCE_SECONDS = 2.0
RETRY_SECONDS = 1
Pictures = dict[Viewer, Picture]


class Watcher(Protocol):
    viewer: Viewer

    def show(self, revision: int, picture: Picture | None) -> None:
        """None means that this viewer may no longer watch."""

    def beat(self) -> None: ...

    def is_answering(self) -> bool: ...


class Room:
    def __init__(self, season_id: int, paint: Painter, counter_seconds: Callable[[], float]) -> None:
        """Moves that come within `counter_seconds` reach the counters together."""
        self.season_id = season_id
        self.watchers: set[Watcher] = set()
        self.revision = -1
        self.player_ids: dict[str, int] = {}
        self.inbox = Inbox(season_id)
        self._paint, self._counter_seconds = paint, counter_seconds
        self._refreshed_at = 0.0
        self._drawn: tuple[int, int] | None = None
        self._up_to_date: set[Watcher] = set()
        self._changed, self._urgent = asyncio.Event(), asyncio.Event()
        self._tasks = asyncio.create_task(self._follow()), asyncio.create_task(self._beat())

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        forget(self.season_id)

    def hear(self, change: Change) -> None:
        if change.revision > self.revision:
            self.wake(change.urgent)

    def compare(self, revision: int, stamp: int) -> None:
        """With the database, to find the changes whose announcement was lost."""
        if (revision, stamp) != self._drawn:
            self.wake(urgent=self._drawn is None or stamp != self._drawn[1])

    def wake(self, urgent: bool = True) -> None:
        self._changed.set()
        if urgent:
            self._urgent.set()

    async def _beat(self) -> None:
        """Each room keeps its own time, so that a district's sockets are not all written to at once."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for watcher in self.watchers:
                watcher.beat()
            # Going offline changes no revision, so a dashboard is drawn again even in a quiet season.
            if time.monotonic() - self._refreshed_at > PRESENCE_SECONDS - HEARTBEAT_SECONDS and any(
                watcher.viewer.audience is Audience.DASHBOARD for watcher in self.watchers
            ):
                self.wake(urgent=False)

    async def _follow(self) -> None:
        while True:
            await self._changed.wait()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._counter_seconds()):
                    await self._urgent.wait()
            self._changed.clear()
            self._urgent.clear()
            self._refreshed_at = time.monotonic()
            try:
                await self._refresh()
            except Exception as error:
                logger.warning(
                    "A season was not drawn: %r", error, exc_info=not isinstance(error, DatabaseError)
                )
                await asyncio.sleep(RETRY_SECONDS)
                self.wake()

    async def _refresh(self) -> None:
        """Students first: the class must not wait while the teacher's list is drawn."""
        students = {watcher for watcher in self.watchers if watcher.viewer.audience is Audience.STUDENT}
        leaders = self.watchers - students
        scene, due, pictures = await in_thread(partial(self._draw_students, students))
        self.revision = scene.revision if scene else self.revision
        for watcher in due:
            watcher.show(self.revision, pictures.get(watcher.viewer))
        if leaders:
            await asyncio.sleep(0)
            pictures = await in_thread(partial(self._draw, scene, leaders)) if scene else {}
            for watcher in leaders:
                watcher.show(self.revision, pictures.get(watcher.viewer))

    def _draw_students(self, students: set[Watcher]) -> tuple[Scene | None, set[Watcher], Pictures]:
        """A student's picture changes only with the season, so a newcomer's socket redraws no other."""
        try:
            scene = scene_of(self.season_id)
        except Season.DoesNotExist:
            return None, students, {}
        drawn = scene.revision, scene.stage.season.stamp
        due = students - self._up_to_date if drawn == self._drawn else students
        pictures = self._draw(scene, due)
        self._drawn, self._up_to_date, self.player_ids = drawn, students, scene.stage.player_ids
        return scene, due, pictures

    def _draw(self, scene: Scene, watchers: Collection[Watcher]) -> Pictures:
        viewers, pictures = {watcher.viewer for watcher in watchers}, {}
        for language in {viewer.language for viewer in viewers}:
            with translation.override(language):
                for viewer in viewers:
                    if viewer.language == language and viewer.may_watch(scene.stage):
                        pictures[viewer] = self._paint(scene, viewer)
        return pictures
