"""A browser on bad Wi-Fi."""

import asyncio
import random
from contextlib import closing, suppress
from enum import StrEnum
from time import monotonic

from bench.chaos.journal import Delivery, Journal
from bench.classroom.browser import Answer, Browser, Request
from bench.classroom.page import SLOW_ANSWER
from bench.classroom.sockets import Line, Message


class Mishap(StrEnum):
    LOST = "requests lost"
    ANSWER_LOST = "answers lost"
    REPEATED = "requests repeated"
    SLOW = "requests slow"
    OVERTAKEN = "requests that came after their retry"
    DROPPED = "sockets dropped"
    CUT = "sockets cut under a move"
    HELD_UP = "socket moves that came after their POST"
    BLACKOUT = "silent outages"


PER_REQUEST = {
    Mishap.LOST: 0.04,
    Mishap.ANSWER_LOST: 0.06,
    Mishap.REPEATED: 0.15,
    Mishap.SLOW: 0.08,
    Mishap.OVERTAKEN: 0.05,
}
PER_SOCKET_MOVE = {Mishap.CUT: 0.15, Mishap.HELD_UP: 0.07}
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
        mishap, delay = self.draw(PER_REQUEST), self._chance.uniform(0, LATEST_SECONDS)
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

    async def socket(self, path: str) -> Line:
        if not self.has_sockets:
            raise ConnectionRefusedError("the school's filter refuses sockets")
        await self.network_back()
        return FlakySocket(await super().socket(path), self, self._wire, self._journal, self._chance)

    def draw(self, shares: dict[Mishap, float]) -> Mishap | None:
        roll = self._chance.random() if self.is_flaky else 1
        for mishap, share in shares.items():
            if (roll := roll - share) < 0:
                self._journal.mishaps[mishap] += 1
                return mishap
        return None

    async def network_back(self) -> None:
        if (seconds := self._back_at - monotonic()) > 0:
            await asyncio.sleep(seconds)

    def _post(self, request: Request, delay: float) -> asyncio.Task[Answer | None]:
        return self._wire.create_task(self._deliver(request, delay))

    async def _deliver(self, request: Request, delay: float) -> Answer | None:
        await asyncio.sleep(delay)
        await self.network_back()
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


class FlakySocket:
    """Like TCP it keeps the order, and still delivers what was sent before the page gave up on it."""

    def __init__(
        self,
        line: Line,
        browser: FlakyBrowser,
        wire: asyncio.TaskGroup,
        journal: Journal,
        chance: random.Random,
    ) -> None:
        self._line, self._browser, self._journal, self._chance = line, browser, journal, chance
        # None ends either queue.
        self._up: asyncio.Queue[Message | str | None] = asyncio.Queue()
        self._down: asyncio.Queue[Message | None] = asyncio.Queue()
        self._moves: dict[int, Delivery] = {}
        wire.create_task(self._carry_up())
        wire.create_task(self._carry_down())

    async def send(self, said: Message | str) -> None:
        self._up.put_nowait(said)

    async def receive(self) -> Message:
        message = await self._down.get()
        await self._browser.network_back()
        if message is None or self._browser.draw({Mishap.DROPPED: DROPS_PER_MESSAGE}):
            raise ConnectionResetError(Mishap.DROPPED)
        return message

    def close(self) -> None:
        self._up.put_nowait(None)

    async def _carry_up(self) -> None:
        with suppress(OSError), closing(self._line):
            while (said := await self._up.get()) is not None:
                await self._browser.network_back()
                await (self._line.send(said) if isinstance(said, str) else self._carry_move(said))

    async def _carry_move(self, fields: Message) -> None:
        mishap = self._browser.draw(PER_SOCKET_MOVE)
        if mishap is Mishap.HELD_UP:
            await asyncio.sleep(self._chance.uniform(SLOW_ANSWER, SLOW_ANSWER + 1))
        elif mishap is Mishap.CUT:
            self._down.put_nowait(None)
            if self._chance.random() < 0.5:
                return
        await self._line.send(fields)
        self._moves[fields["sequence"]] = Delivery(fields, by_socket=True)
        self._journal.deliveries.append(self._moves[fields["sequence"]])

    async def _carry_down(self) -> None:
        with suppress(OSError):
            while True:
                message = await self._line.receive()
                if "answer" in message:
                    delivery = self._moves.pop(message["answer"])
                    # The database never fails here, so a move that was not saved was refused.
                    delivery.status, delivery.under_way = 409 if message["saved"] is None else 200, False
                self._down.put_nowait(message)
        for delivery in self._moves.values():
            delivery.under_way = False
        self._down.put_nowait(None)
