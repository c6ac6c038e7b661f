"""The sockets of one season in this process, fed from one reading of each change."""

import asyncio
import logging
import time
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Protocol

from django.db import Error as DatabaseError

from classrooms.live.announcing import Change
from classrooms.live.counting import Counting
from classrooms.live.inbox import Inbox
from classrooms.live.picture import Audience, Painter, Picture, Viewer, pictures_for
from classrooms.live.reading import forget, scene_of
from classrooms.live.stage import Scene
from classrooms.live.threads import in_drawing_thread
from classrooms.models import Season

logger = logging.getLogger(__name__)
HEARTBEAT_SECONDS = 1.0
PRESENCE_SECONDS = 2.0
RETRY_SECONDS = 1
BATCH = 50
"""Of students, drawn before any of them is sent a picture."""
Pictures = dict[Viewer, Picture]


class Watcher(Protocol):
    viewer: Viewer

    def show(self, revision: int, picture: Picture | None) -> None:
        """None means that this viewer may no longer watch."""

    def beat(self) -> None: ...

    def is_answering(self) -> bool: ...


class Room:
    def __init__(self, season_id: int, paint: Painter, counting: Counting) -> None:
        self.season_id = season_id
        self.watchers: set[Watcher] = set()
        self.revision = -1
        self.player_ids: dict[str, int] = {}
        self.inbox = Inbox(season_id)
        self._paint, self._counting = paint, counting
        self._refreshed_at = 0.0
        self._drawn: tuple[int, int] | None = None
        self._heard: set[int] = set()
        """The announced revisions that are still to be drawn."""
        self._up_to_date: set[Watcher] = set()
        self._changed, self._urgent = asyncio.Event(), asyncio.Event()
        self._drawing = asyncio.Lock()
        self._concerned: asyncio.Queue[Watcher] = asyncio.Queue()
        loops = self._follow, self._count, self._answer, self._beat
        self._tasks = [asyncio.create_task(loop()) for loop in loops]

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        forget(self.season_id)

    def admit(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        self._concerned.put_nowait(watcher)
        self.wake(urgent=False)

    def hear(self, change: Change) -> None:
        if change.revision <= self.revision:
            return
        self._heard.add(change.revision)
        self.wake(change.urgent and not change.only_for)
        for watcher in self.watchers if change.only_for else ():
            if self.player_ids.get(watcher.viewer.browser) == change.only_for:
                self._concerned.put_nowait(watcher)

    def compare(self, revision: int, stamp: int) -> None:
        """With the database, to find the changes whose announcement was lost."""
        if self._drawn is None:
            self.wake()
        elif (revision, stamp) != self._drawn:
            since = range(self._drawn[0] + 1, revision + 1)
            was_heard = bool(since) and all(one in self._heard for one in since)
            self.wake(urgent=stamp != self._drawn[1] and not was_heard)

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
            # Going offline changes no revision, so a teacher's page is drawn again even in a quiet season.
            if time.monotonic() - self._refreshed_at > PRESENCE_SECONDS - HEARTBEAT_SECONDS and any(
                watcher.viewer.audience is not Audience.STUDENT for watcher in self.watchers
            ):
                self.wake(urgent=False)

    async def _follow(self) -> None:
        while await self._urgent.wait():
            await self._redraw()

    async def _count(self) -> None:
        while await self._changed.wait():
            await self._counting.in_turn(self._redraw, len(self.watchers))

    async def _answer(self) -> None:
        """A change that is urgent for one player. If this fails, they get it with the others."""
        while watcher := await self._concerned.get():
            async with self._drawing:
                with suppress(Exception):
                    watcher.show(*await in_drawing_thread(partial(self._draw_alone, watcher)))

    async def _redraw(self) -> None:
        async with self._drawing:
            if not self._changed.is_set():
                return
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
        """Students first, a batch at a time: nobody waits for the whole hall, or for the teacher's list."""
        students = {watcher for watcher in self.watchers if watcher.viewer.audience is Audience.STUDENT}
        leaders = self.watchers - students
        scene, due, pictures = await in_drawing_thread(partial(self._draw_first, students))
        if scene is None:
            self._show(students | leaders, {})
            return
        self.revision, self.player_ids = scene.revision, scene.stage.player_ids
        self._show(due[:BATCH], pictures)
        for start in range(BATCH, len(due), BATCH):
            await self._draw_next(scene, due[start : start + BATCH])
        self._drawn, self._up_to_date = _version(scene), students
        self._heard = {one for one in self._heard if one > scene.revision}
        if leaders:
            await self._draw_next(scene, leaders)

    def _draw_first(self, students: set[Watcher]) -> tuple[Scene | None, list[Watcher], Pictures]:
        """A student's picture changes only with the season, so a newcomer's socket redraws no other."""
        try:
            scene = scene_of(self.season_id)
        except Season.DoesNotExist:
            return None, [], {}
        due = list(students - self._up_to_date if _version(scene) == self._drawn else students)
        return scene, due, self._draw(scene, due[:BATCH])

    async def _draw_next(self, scene: Scene, watchers: Collection[Watcher]) -> None:
        # What has been shown goes out first, as sockets are slow while a thread draws.
        await asyncio.sleep(0)
        self._show(watchers, await in_drawing_thread(partial(self._draw, scene, watchers)))

    def _show(self, watchers: Collection[Watcher], pictures: Pictures) -> None:
        for watcher in watchers:
            watcher.show(self.revision, pictures.get(watcher.viewer))

    def _draw_alone(self, watcher: Watcher) -> tuple[int, Picture | None]:
        scene = scene_of(self.season_id)
        return scene.revision, self._draw(scene, [watcher]).get(watcher.viewer)

    def _draw(self, scene: Scene, watchers: Collection[Watcher]) -> Pictures:
        return pictures_for({watcher.viewer for watcher in watchers}, scene, self._paint)


def _version(scene: Scene) -> tuple[int, int]:
    return scene.revision, scene.stage.season.stamp
