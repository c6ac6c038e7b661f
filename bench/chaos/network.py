"""A browser on bad Wi-Fi."""

import asyncio
import random
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from enum import StrEnum
from time import monotonic

from bench.chaos.journal import Delivery, Journal
from bench.classroom.browser import Answer, Browser, Message, Request


class Mishap(StrEnum):
    LOST = "requests lost"
    ANSWER_LOST = "answers lost"
    REPEATED = "requests repeated"
    SLOW = "requests slow"
    OVERTAKEN = "requests that came after their retry"
    DROPPED = "sockets dropped"
    BLACKOUT = "silent outages"


PER_REQUEST = {
    Mishap.LOST: 0.04,
    Mishap.ANSWER_LOST: 0.06,
    Mishap.REPEATED: 0.15,
    Mishap.SLOW: 0.08,
    Mishap.OVERTAKEN: 0.05,
}
DROPS_PER_MESSAGE = 0.02
LATEST_SECONDS = 3
"""Longer than most rounds, so that a late copy often meets a later call."""


class FlakyBrowser(Browser):
    def __init__(self, port: int, wire: asyncio.TaskGroup, journal: Journal, chance: random.Random) -> None:
        super().__init__(port)
        self.is_flaky, self.has_sockets = True, True
        self._wire, self._journal, self._chance = wire, journal, chance
        self._back_at = 0.0

    def black_out(self, seconds: float) -> None:
        """Nothing gets through, and nothing says so. What was sent meanwhile arrives afterwards."""
        self._journal.mishaps[Mishap.BLACKOUT] += 1
        self._back_at = monotonic() + seconds

    async def exchange(self, request: Request) -> Answer:
        mishap, delay = self._draw(), self._chance.uniform(0, LATEST_SECONDS)
        if mishap is Mishap.REPEATED:
            self._post(request, self._chance.choice([0, delay]))
        elif mishap is Mishap.OVERTAKEN:
            self._post(request, delay)
        if mishap in (Mishap.LOST, Mishap.OVERTAKEN):
            raise ConnectionResetError(mishap)
        # A page that gives up can't call back what it has sent.
        answer = await asyncio.shield(self._post(request, delay / 2 if mishap is Mishap.SLOW else 0))
        if answer is None or mishap is Mishap.ANSWER_LOST:
            raise ConnectionResetError(Mishap.ANSWER_LOST)
        if mishap is Mishap.SLOW:
            await asyncio.sleep(delay / 4)
        return answer

    async def messages(self, path: str) -> AsyncGenerator[Message, None]:
        if not self.has_sockets:
            raise ConnectionRefusedError("the school's filter refuses sockets")
        await self._network_back()
        async with aclosing(super().messages(path)) as socket:
            async for message in socket:
                await self._network_back()
                if self.is_flaky and self._chance.random() < DROPS_PER_MESSAGE:
                    self._journal.mishaps[Mishap.DROPPED] += 1
                    return
                yield message

    def _draw(self) -> Mishap | None:
        roll = self._chance.random() if self.is_flaky else 1
        for mishap, share in PER_REQUEST.items():
            if (roll := roll - share) < 0:
                self._journal.mishaps[mishap] += 1
                return mishap
        return None

    async def _network_back(self) -> None:
        if (seconds := self._back_at - monotonic()) > 0:
            await asyncio.sleep(seconds)

    def _post(self, request: Request, delay: float) -> asyncio.Task[Answer | None]:
        return self._wire.create_task(self._deliver(request, delay))

    async def _deliver(self, request: Request, delay: float) -> Answer | None:
        await asyncio.sleep(delay)
        await self._network_back()
        delivery, answer = Delivery(request.fields or {}), None
        if request.fields is not None:
            self._journal.deliveries.append(delivery)
        with suppress(OSError):
            async with asyncio.timeout(60):
                answer = await super().exchange(request)
            delivery.status = answer.status
            if answer.status == 500:
                self._journal.errors.append(f"{request.path} answered 500 to {request.fields}")
        delivery.under_way = False
        return answer
