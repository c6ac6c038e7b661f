"""Students who dither and wander off, and a teacher who presses everything twice."""

import asyncio
import random
import time
from enum import StrEnum

from bench.chaos.journal import Journal
from bench.chaos.network import FlakyBrowser
from bench.chaos.script import Moment, Script
from bench.classroom import markup
from bench.classroom.browser import Message
from bench.classroom.page import GIVE_UP, Page
from bench.classroom.student import Student
from bench.classroom.teacher import Teacher

CALL_SECONDS = 5


class Habit(StrEnum):
    CHANGED_MIND = "changes of mind"
    RELOADED = "reloads"
    IDLED = "turns sat out"
    DOUBLE_PRESS = "double presses"
    PAUSED = "pauses"


class Observed(Page):
    browser: FlakyBrowser

    def __init__(
        self, name: str, port: int, tasks: asyncio.TaskGroup, script: Script, journal: Journal
    ) -> None:
        browser = FlakyBrowser(port, tasks, journal, script.chance(f"network of {name}"))
        super().__init__(browser, tasks, script.chance(f"page of {name}"))
        self.name, self.script, self.journal = name, script, journal
        self.whim: random.Random = script.chance(name)

    def show(self, picture: Message) -> None:
        super().show(picture)
        self.journal.saw(self.marks, self.script.calls)
        if "seat" in self.marks:
            self.journal.seats.setdefault(self.name, set()).add(self.marks["seat"])


class RestlessStudent(Observed, Student):
    async def attend(self) -> None:
        while await self.until(self._has_something_to_do) and self.phase != "over":
            if button := self.button("hatch") or self.button("back"):
                await self.send(markup.press(button))
                await asyncio.sleep(0.3)
            if self.has_to_choose():
                await self._take_turn()

    def _has_something_to_do(self) -> object:
        return self.phase == "over" or self.has_to_choose() or self.button("hatch")

    async def _take_turn(self) -> None:
        round, whim = self.round, self.whim
        if whim.random() < 0.04:
            self.journal.mishaps[Habit.IDLED] += 1
            await self.until(lambda: self.round != round or self.phase == "over")
            return
        if self.script.kills.get(round) is not Moment.BURST:
            await asyncio.sleep(whim.uniform(0, 0.5))
        if whim.random() < 0.03:
            self.browser.black_out(whim.uniform(1, GIVE_UP + 1))
        while whim.random() < 0.5 and self._click(self.moves(at_once=True)):
            await asyncio.sleep(whim.uniform(0, 0.2))
        self._click(self.moves(risky=whim.random() < 0.1))
        while whim.random() < 0.35:
            await asyncio.sleep(whim.uniform(0, 0.4))
            if self._click(self.moves() + self.moves(at_once=True)):
                self.journal.mishaps[Habit.CHANGED_MIND] += 1
        if whim.random() < 0.04:
            self.journal.mishaps[Habit.RELOADED] += 1
            await asyncio.sleep(whim.uniform(0, 0.1))
            self.close()
            await self.open(self.path)

    def _click(self, moves: list[str]) -> bool:
        if moves:
            self.choose(self.whim.choice(moves))
        return bool(moves)


class HastyTeacher(Observed, Teacher):
    _used_timer = False

    async def teach(self, server_is_up: asyncio.Event) -> None:
        await asyncio.gather(self.start(), self.start())
        while self.phase != "over":
            await self._lead(self.round, server_is_up)

    async def _lead(self, round: int, server_is_up: asyncio.Event) -> None:
        def has_closed() -> bool:
            return self.round != round or self.phase == "over"

        if round == self.script.paused_round:
            await asyncio.sleep(self.whim.uniform(0, 0.4))
            while not (self.is_paused or has_closed()):
                await self._double_press("pause")
                await self.until(lambda: self.is_paused, 1)
            self.journal.mishaps[Habit.PAUSED] += self.is_paused
        patience = CALL_SECONDS + 1 if self._leaves_to_timer(round) else self.whim.uniform(0.7, 1.6)
        while not has_closed():
            if self.is_paused:
                await self._double_press("pause")
                await self.until(lambda: not self.is_paused, 1)
            elif not await self.until(has_closed, patience):
                if server_is_up.is_set():
                    await self._double_press("lead")
                await server_is_up.wait()
                patience = 1

    def _leaves_to_timer(self, round: int) -> bool:
        is_due = self.script.timed_round is not None and round >= self.script.timed_round
        is_short = 0 < self.marks.get("deadline", 0) / 1000 - time.time() <= CALL_SECONDS
        if is_due and is_short and not self._used_timer:
            self._used_timer = True
            return True
        return False

    async def _double_press(self, id: str) -> None:
        """As from two tabs that show the same button. Neither answer is waited for."""
        if (button := self.button(id)) and "hx-post" in button:
            self.journal.mishaps[Habit.DOUBLE_PRESS] += 1
            for gap in (self.whim.choice([0, 0.05, 0.15]), 0):
                self.spawn(self._press_as_drawn(button))
                await asyncio.sleep(gap)

    async def _press_as_drawn(self, button: markup.Attributes) -> None:
        await self.send(markup.press(button))
