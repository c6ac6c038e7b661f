"""Word that a season has changed. It carries no content and may be lost: the database is the truth."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)
PUBLISH_SECONDS = 2


@dataclass(frozen=True)
class Change:
    season_id: int
    revision: int
    urgent: bool
    """More than a move, whose only news is the count."""


listeners: list[Callable[[Change], None]] = []
"""This process's hub, while it serves. Each is called from the writer's thread."""


def announce(season_id: int, revision: int, urgent: bool) -> None:
    for listener in listeners:
        listener(Change(season_id, revision, urgent))


def group_name(season_id: int) -> str:
    return f"season.{season_id}"


async def publish(change: Change) -> None:
    """Tells the other workers. If that fails, their heartbeats find the new revision."""
    message = {"type": "changed", "revision": change.revision, "urgent": change.urgent}
    try:
        async with asyncio.timeout(PUBLISH_SECONDS):
            await get_channel_layer().group_send(group_name(change.season_id), message)
    except Exception as error:
        logger.info("A change was not published: %r", error)
