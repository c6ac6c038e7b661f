"""A student, who joins by the form and sends choices as static/room/outbox.js does."""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass

from bench.classroom import markup
from bench.classroom.browser import Answer, Request
from bench.classroom.page import Page

PATIENCE, RETRY = 4, 1


@dataclass(frozen=True)
class Choice:
    seat: int
    round: int
    sequence: int
    move: str
    draft: str = ""


class Student(Page):
    unsent: Choice | None = None
    """The last choice, until the server has refused it or a picture shows that it was taken."""
    _sequence = 0

    async def join(self, code: str, name: str) -> None:
        self.load(*await self.fill_in_form(code, name))

    async def fill_in_form(self, code: str, name: str) -> tuple[str, str]:
        """Gives the play page's path and HTML."""
        while True:
            with suppress(OSError):
                _, html = await self.browser.visit("/join/")
                return await self.browser.visit(*markup.filled_in(html, code=code, name=name))
            await asyncio.sleep(RETRY)

    def close(self) -> None:
        super().close()
        self.unsent = None

    def moves(self, at_once: bool = False, risky: bool = False) -> list[str]:
        """What the page offers: for this round or else to take effect at once, and crossings if `risky`."""
        return [
            button["data-move"]
            for button in self.buttons("data-move")
            if "data-move" in button
            and ("data-at-once" in button) == at_once
            and (risky or "data-chance" not in button)
        ]

    def has_to_choose(self) -> bool:
        on_its_way = self.unsent is not None and self.unsent.round == self.round
        return not (on_its_way or "chosen" in self.marks or "frozen" in self.marks) and bool(self.moves())

    def choose(self, move: str) -> None:
        if "frozen" in self.marks:
            return
        now = round(time.time() * 1000)
        self._sequence = max(now, self._sequence + 1, self.marks.get("sequence", 0) + 1)
        self.unsent = Choice(self.marks["seat"], self.round, self._sequence, move)
        self.spawn(self._keep_sending(self.unsent))

    async def post_move(self, choice: Choice) -> Answer:
        return await self.browser.fetch(Request(self.wiring["data-send"], vars(choice)), PATIENCE)

    def note_saved(self, choice: Choice) -> None:
        """The server has acknowledged it, by either road."""

    async def play(self, thinking: float = 1) -> None:
        """Makes a random safe move in each round, within that many seconds, until the season is over."""
        while self.phase != "over":
            await self.until(lambda: self.phase == "over" or self.has_to_choose())
            await asyncio.sleep(self.chance.uniform(0, thinking))
            if self.has_to_choose():
                self.choose(self.chance.choice(self.moves()))

    async def _keep_sending(self, choice: Choice) -> None:
        revision = await self.send_by_socket(vars(choice))
        if revision is None:
            revision = await self._keep_posting(choice)
        if revision is not None:
            self.note_saved(choice)
            await self.until(lambda: self.revision >= revision)
        if choice is self.unsent:
            self.unsent = None
            self._changed.set()

    async def _keep_posting(self, choice: Choice) -> int | None:
        """None if it was refused, or a newer choice has taken its place."""
        while choice is self.unsent:
            with suppress(OSError):
                answer = await self.post_move(choice)
                if answer.status == 200 or answer.is_refusal:
                    self.expect_news()
                    return json.loads(answer.text)["revision"] if answer.status == 200 else None
            await asyncio.sleep(RETRY)
        return None
