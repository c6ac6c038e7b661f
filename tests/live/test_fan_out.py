"""A room's sockets, with the network in the test's hands."""

import asyncio
import json

import pytest

from classrooms.live.consumer import SeasonConsumer
from classrooms.live.picture import Audience, Picture, Viewer
from tests.server import in_own_loop

pytestmark = pytest.mark.runs_on("sqlite", "postgresql")


class Room:
    """Stands in for the hub."""

    def __init__(self):
        self.watchers = []

    def enter(self, season_id, watcher):
        self.watchers.append(watcher)

    def leave(self, season_id, watcher):
        self.watchers.remove(watcher)


class Wire:
    """As in uvicorn, a send waits for as long as the other end does not read."""

    def __init__(self, room):
        self.reading, self.pushes, self._inward = asyncio.Event(), asyncio.Queue(), asyncio.Queue()
        self.reading.set()
        self._inward.put_nowait({"type": "websocket.connect"})
        consumer = SeasonConsumer(room, lambda scope: (1, Viewer(Audience.STUDENT, "en")))
        self.task = asyncio.create_task(consumer({"type": "websocket"}, self._inward.get, self._send))

    async def _send(self, message):
        if "text" in message:
            await self.reading.wait()
            self.pushes.put_nowait(json.loads(message["text"]))

    async def hang_up(self):
        self._inward.put_nowait({"type": "websocket.disconnect", "code": 1006})
        await self.task


def test_a_socket_that_is_not_read_delays_no_other_and_keeps_no_backlog():
    async def scene():
        room = Room()
        deaf, quick = Wire(room), Wire(room)
        while len(room.watchers) < 2:
            await asyncio.sleep(0.01)
        deaf.reading.clear()
        for revision in range(100):
            for watcher in room.watchers:
                watcher.show(revision, Picture({"counter": str(revision)}))
            assert (await quick.pushes.get())["revision"] == revision
        assert deaf.pushes.empty()
        deaf.reading.set()
        assert [(await deaf.pushes.get())["parts"]["counter"] for _ in range(2)] == ["0", "99"]
        await asyncio.gather(deaf.hang_up(), quick.hang_up())
        assert room.watchers == []

    in_own_loop(scene())
