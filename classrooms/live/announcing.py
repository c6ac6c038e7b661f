"""Word that a season has changed. It carries no content and may be lost: the database is the truth."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)
PUBLISH_SECONDS = 2
RENEW_SECONDS = 3600
"""Well before a channel layer lets a membership lapse."""
_THIS_WORKER = secrets.token_hex(8)


@dataclass(frozen=True)
class Change:
    season_id: int
    revision: int
    urgent: bool
    """More than a move, whose only news is the count."""
    only_for: int | None = None
    """The one player for whom it is urgent, such as one who has taken a hatchling."""

    def __or__(self, other: "Change") -> "Change":
        concerned = {change.only_for for change in (self, other) if change.urgent}
        only_for = next(iter(concerned)) if len(concerned) == 1 else None
        return Change(self.season_id, max(self.revision, other.revision), bool(concerned), only_for)


listeners: list[Callable[[Change], None]] = []
"""This process's hub, while it serves. Each is called from the writer's thread."""


def announce(change: Change) -> None:
    for listener in listeners:
        listener(change)


def group_name(season_id: int) -> str:
    return f"season.{season_id}"


async def publish(change: Change) -> None:
    """Tells the other workers. If that fails, their heartbeats find the new revision."""
    message = {
        "type": "changed",
        "from": _THIS_WORKER,
        "season": change.season_id,
        "revision": change.revision,
        "urgent": change.urgent,
        "for": change.only_for,
    }
    try:
        async with asyncio.timeout(PUBLISH_SECONDS):
            await get_channel_layer().group_send(group_name(change.season_id), message)
    except Exception as error:
        logger.info("A change was not published: %r", error)


class Subscription:
    """This process's one channel, in the group of each season that it has sockets for.

    Both methods raise what the channel layer raises, and can simply be called again.
    """

    def __init__(self) -> None:
        self._channel = ""
        self._has_channel, self._following = asyncio.Event(), asyncio.Lock()
        self._joined_at: dict[int, float] = {}

    async def follow(self, season_ids: Collection[int]) -> None:
        layer = get_channel_layer()
        async with self._following, asyncio.timeout(10):
            self._channel = self._channel or await layer.new_channel()
            self._has_channel.set()
            for season_id in list(season_ids):
                if time.monotonic() - self._joined_at.get(season_id, -float("inf")) > RENEW_SECONDS:
                    await layer.group_add(group_name(season_id), self._channel)
                    self._joined_at[season_id] = time.monotonic()
            for season_id in self._joined_at.keys() - season_ids:
                del self._joined_at[season_id]
                await layer.group_discard(group_name(season_id), self._channel)

    async def listen(self, hear: Callable[[Change], None]) -> None:
        await self._has_channel.wait()
        while True:
            message = await get_channel_layer().receive(self._channel)
            if message.get("from") != _THIS_WORKER:
                hear(Change(message["season"], message["revision"], message["urgent"], message.get("for")))
