"""One season's moves from this process's sockets. Those that come during a commit share the next."""

import asyncio
import logging
from functools import partial

from django.db import Error as DatabaseError

from classrooms.common.refusals import Refused
from classrooms.live import moves
from classrooms.live.moves import Submission
from classrooms.live.threads import in_writing_thread

logger = logging.getLogger(__name__)


class Inbox:
    def __init__(self, season_id: int) -> None:
        self._season_id = season_id
        self._waiting: list[tuple[str, Submission, asyncio.Future[int | None]]] = []
        self._emptying: asyncio.Task[None] | None = None

    async def submit(self, browser: str, sent: Submission) -> int | None:
        """The season's revision, once the move is committed. None if it was refused, or may not be saved."""
        answer: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((browser, sent, answer))
        if self._emptying is None or self._emptying.done():
            self._emptying = asyncio.create_task(self._empty())
        return await answer

    async def _empty(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            revisions = await self._save([(browser, sent) for browser, sent, _answer in batch])
            for (_browser, _sent, answer), revision in zip(batch, revisions, strict=True):
                if not answer.cancelled():
                    answer.set_result(revision)

    async def _save(self, arrivals: list[tuple[str, Submission]]) -> list[int | None]:
        try:
            outcomes = await in_writing_thread(partial(moves.submit_all, self._season_id, arrivals))
        except Exception as error:
            # Each page now posts its move by itself, so one that breaks a batch costs the others nothing.
            if not isinstance(error, DatabaseError | Refused):
                logger.exception("Moves were not saved")
            return [None] * len(arrivals)
        return [outcome if isinstance(outcome, int) else None for outcome in outcomes]
