"""This process's share of live play: its rooms, their subscription, and the clock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError

from classrooms.common import trouble
from classrooms.live import announcing, clock, presence
from classrooms.live.announcing import Change, Subscription
from classrooms.live.counting import Counting
from classrooms.live.moves import Submission
from classrooms.live.picture import Painter
from classrooms.live.room import HEARTBEAT_SECONDS, PRESENCE_SECONDS, Room, Watcher
from classrooms.live.threads import in_thread
from classrooms.models import Season

logger = logging.getLogger(__name__)
CLOCK_SECONDS = 0.5


class Hub:
    def __init__(self, paint: Painter) -> None:
        self._paint = paint
        self._rooms: dict[int, Room] = {}
        self._counting = Counting(self._rooms)
        self._tasks: set[asyncio.Task[None]] = set()
        self._unpublished: dict[int, Change] = {}
        self._subscription = Subscription()

    def start(self) -> None:
        loop = asyncio.get_running_loop()

        def listener(change: Change) -> None:
            loop.call_soon_threadsafe(self._pass_on, change)

        announcing.listeners.append(listener)
        self.repeat(HEARTBEAT_SECONDS, self._catch_up)
        self.repeat(HEARTBEAT_SECONDS, self._subscribe)
        self.repeat(HEARTBEAT_SECONDS, partial(self._subscription.listen, self._hear))
        self.repeat(PRESENCE_SECONDS, self._note_presence)
        self.repeat(CLOCK_SECONDS, partial(in_thread, clock.tick))

    def stop(self) -> None:
        announcing.listeners.clear()
        for task in self._tasks:
            task.cancel()

    def enter(self, season_id: int, watcher: Watcher) -> None:
        if season_id not in self._rooms:
            self._rooms[season_id] = Room(season_id, self._paint, self._counting)
            self._run(self._subscribe())
        self._rooms[season_id].admit(watcher)

    def leave(self, season_id: int, watcher: Watcher) -> None:
        room = self._rooms[season_id]
        room.watchers.discard(watcher)
        if not room.watchers:
            self._rooms.pop(season_id).close()

    async def submit(self, season_id: int, watcher: Watcher, sent: Submission) -> int | None:
        return await self._rooms[season_id].inbox.submit(watcher.viewer.browser, sent)

    def repeat(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        async def for_ever() -> None:
            failing = False
            while True:
                try:
                    await work()
                    failing = False
                except Exception as error:
                    if not (trouble.noticed(error) or failing):
                        logger.warning("Retrying: %r", error, exc_info=not isinstance(error, DatabaseError))
                    failing = True
                await asyncio.sleep(seconds)

        self._run(for_ever())

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _subscribe(self) -> None:
        try:
            await self._subscription.follow(self._rooms)
        except Exception as error:
            logger.info("Seasons were not subscribed to: %r", error)

    def _hear(self, change: Change) -> None:
        if room := self._rooms.get(change.season_id):
            room.hear(change)

    def _pass_on(self, change: Change) -> None:
        """This worker's own sockets hear at once, so they don't depend on the channel layer."""
        season_id = change.season_id
        self._hear(change)
        if not settings.REDIS_URL:
            # There is no other worker.
            return
        if not change.urgent and self._counting.gather_seconds >= HEARTBEAT_SECONDS:
            # The other workers compare with the database sooner than they would redraw a count.
            return
        if waiting := self._unpublished.get(season_id):
            change |= waiting
        else:
            self._run(self._publish(season_id))
        self._unpublished[season_id] = change

    async def _publish(self, season_id: int) -> None:
        await announcing.publish(self._unpublished.pop(season_id))

    async def _catch_up(self) -> None:
        rooms = dict(self._rooms)
        stored = Season.objects.filter(pk__in=rooms).values_list("pk", "revision", "stamp")
        for season_id, revision, stamp in await in_thread(lambda: list(stored)) if rooms else []:
            rooms.pop(season_id).compare(revision, stamp)
        for deleted in rooms.values():
            deleted.wake()

    async def _note_presence(self) -> None:
        present = [
            player_id
            for room in self._rooms.values()
            for watcher in room.watchers
            if watcher.is_answering() and (player_id := room.player_ids.get(watcher.viewer.browser))
        ]
        if present:
            await in_thread(partial(presence.note_seen, present))
