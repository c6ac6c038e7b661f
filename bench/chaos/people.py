"""Students who dither and wander off, and a teacher who presses everything twice."""

import asyncio
import math
import random
import re
import time
from enum import StrEnum

from bench.chaos.journal import Journal
from bench.chaos.network import FlakyBrowser
from bench.chaos.script import STUDENTS, Moment, Script
from bench.classroom import markup
from bench.classroom.page import Page
from bench.classroom.sockets import Message
from bench.classroom.student import Student
from bench.classroom.teacher import Teacher

CALL_SECONDS = 5
AGAIN_SECONDS = 2
"""How long a button may seem to do nothing before it is pressed again."""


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

    async def leave_time_to_join(self) -> None:
        """Whoever came after the last call would be offered a season of their own."""
        while self.round == self.script.calls and len(self.journal.seats) < STUDENTS:
            await asyncio.sleep(0.05)


class RestlessStudent(Observed, Student):
    async def attend(self) -> None:
        while await self.until(self._has_something_to_do) and self.phase != "over":
            if button := self.button("hatch") or self.button("back"):
                await self.send(markup.press(button))
                await self.until(lambda: not (self.button("hatch") or self.button("back")), AGAIN_SECONDS)
            if self.has_to_choose():
                await self._take_turn()

    def _has_something_to_do(self) -> object:
        return self.phase == "over" or self.has_to_choose() or self.button("hatch")

    async def _take_turn(self) -> None:
        await self.leave_time_to_join()
        round, whim = self.round, self.whim
        is_calm = round in self.script.calm_rounds
        if whim.random() < 0.05 and not is_calm:
            self.journal.mishaps[Habit.IDLED] += 1
            await self.until(lambda: self.round != round or self.phase == "over")
            return
        if self.script.kills.get(round) is not Moment.BURST:
            await asyncio.sleep(whim.uniform(0, 0.5))
        if whim.random() < 0.03 and not is_calm:
            self.browser.black_out(whim.uniform(0.5, self.script.longest_outage))
        while whim.random() < 0.3 and self._click(self.moves(at_once=True)):
            await asyncio.sleep(whim.uniform(0, 0.2))
        self._click(self.moves(risky=whim.random() < 0.1))
        while whim.random() < 0.3:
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
                await self.until(lambda: self.is_paused or has_closed(), AGAIN_SECONDS)
            self.journal.mishaps[Habit.PAUSED] += self.is_paused
        await self.leave_time_to_join()
        patience, enough = self._temper(round)
        while not has_closed():
            await self.until(lambda: has_closed() or self.is_paused or self._moved() >= enough, patience)
            await server_is_up.wait()
            if self.is_paused:
                await self._double_press("pause")
                await self.until(lambda: not self.is_paused, AGAIN_SECONDS)
            elif not has_closed():
                await self._double_press("lead")
                await self.until(has_closed, AGAIN_SECONDS)
                patience = 0

    def _temper(self, round: int) -> tuple[float, float]:
        """How long the teacher waits at most, and for what share of the class."""
        left = self.marks.get("deadline", 0) / 1000 - time.time()
        if 0 < left <= CALL_SECONDS:
            # Next call is pressed just as the timer ends, or not at all.
            return left + self.whim.choice([0.25, 2]), math.inf
        if round in self.script.calm_rounds:
            return 6, math.inf if self.script.auto_close else 1
        return 3, self.whim.uniform(0.5, 0.9)

    def _moved(self) -> float:
        counted = re.match(r"(\d+) of (\d+)", self.parts.get("counter", ""))
        return int(counted[1]) / int(counted[2]) if counted else 0

    async def _double_press(self, id: str) -> None:
        """As from two tabs that show the same button. Neither answer is waited for."""
        if (button := self.button(id)) and "hx-post" in button:
            self.journal.mishaps[Habit.DOUBLE_PRESS] += 1
            for gap in (self.whim.choice([0, 0.05, 0.15]), 0):
                self.spawn(self._press_as_drawn(button))
                await asyncio.sleep(gap)

    async def _press_as_drawn(self, button: markup.Attributes) -> None:
        await self.send(markup.press(button))
