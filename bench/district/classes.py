"""A well-behaved class with its dashboard and projector open, which notes when each screen changes."""

import asyncio
import random
from bisect import bisect_left
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import count
from time import perf_counter

from bench.classroom import markup
from bench.classroom.browser import Answer, Browser
from bench.classroom.page import Page
from bench.classroom.sockets import Message, Socket
from bench.classroom.student import Choice, Student
from bench.classroom.teacher import Teacher
from bench.district.backstage import Lobby, Moves
from games.contract import Json
from games.home_range.settings import Event, Settings

CLASS_SIZE = 30
PATIENCE = 90
"""It only keeps a failure from hanging."""


def rules(calls: int = 16) -> Json:
    """Every kind of thing to rule on and to draw, with lives enough that most of a class plays on."""
    events = (Event.WILDFIRE, Event.DROUGHT, Event.SPRING_RAIN)
    return Settings(
        calls=calls, lives=5, road=True, parasites=True, disease=True, badgers=1, foxes=1, events=events
    ).to_json()


def pick(moves: Sequence[str], seat: int, round: int) -> str:
    """The same on every server, so that they all play the same season."""
    return random.Random(f"{seat} {round}").choice(sorted(moves))


class Screen(Page):
    _numbers = count()

    def __init__(self, port: int, tasks: asyncio.TaskGroup) -> None:
        super().__init__(Browser(port), tasks, random.Random(next(self._numbers)))
        self.shown_at: dict[int | None, float] = {}
        """By round, where None is the end."""
        self.push_bytes: list[int] = []

    def show(self, picture: Message) -> None:
        super().show(picture)
        if (
            self.phase != "lobby"
            and (round := None if self.phase == "over" else self.round) not in self.shown_at
        ):
            self.shown_at[round] = perf_counter()
            if isinstance(self.socket, Socket) and round:
                self.push_bytes.append(self.socket.last_bytes)

    async def wait_for(self, check: Callable[[], object]) -> None:
        if not await self.until(check, PATIENCE):
            raise TimeoutError(f"{self.path} was left at {self.marks}")

    async def wait_past(self, round: int) -> float:
        """When it showed the next call, or the end."""
        await self.wait_for(lambda: self.round > round or self.phase == "over")
        return self.shown_at.get(round + 1) or self.shown_at[None if self.phase == "over" else self.round]


class Dashboard(Screen, Teacher):
    def __init__(self, port: int, tasks: asyncio.TaskGroup) -> None:
        super().__init__(port, tasks)
        self._revisions: list[tuple[int, float]] = []

    def show(self, picture: Message) -> None:
        if picture["revision"] > self.revision:
            self._revisions.append((picture["revision"], perf_counter()))
        super().show(picture)

    def reached_at(self, revision: int) -> float:
        return self._revisions[bisect_left(self._revisions, (revision, 0))][1]


class Pupil(Screen, Student):
    def __init__(self, port: int, tasks: asyncio.TaskGroup) -> None:
        super().__init__(port, tasks)
        self.intended: Moves = {}
        self.acknowledged: Moves = {}
        self.answer_seconds: list[float] = []
        self.saved_as: dict[int, float] = {}
        """By the revision that holds it: when each move was made."""
        self.posts: list[Answer] = []
        self.chose_at = 0.0

    def next_move(self) -> str:
        turn = self.marks["seat"], self.round
        return self.intended.get(turn) or pick(self.moves(), *turn)

    def choose(self, move: str) -> None:
        self.chose_at = perf_counter()
        super().choose(move)

    async def wait_until_saved(self) -> None:
        """And until this page shows so."""
        await self.wait_for(lambda: self.unsent is None)

    async def hatch(self) -> None:
        """If their turtle is out, they settle a hatchling."""
        if button := self.button("hatch"):
            seat = self.marks["seat"]
            await self.send(markup.press(button))
            await self.wait_for(lambda: self.marks["seat"] != seat)
            self.choose(self.next_move())
            await self.wait_until_saved()

    async def send_by_socket(self, fields: Message) -> int | None:
        chose_at = self.chose_at
        if revision := await super().send_by_socket(fields):
            self.saved_as[revision] = chose_at
        return revision

    async def post_move(self, choice: Choice) -> Answer:
        self.posts.append(Answer())
        self.posts[-1] = answer = await super().post_move(choice)
        return answer

    def note_saved(self, choice: Choice) -> None:
        self.answer_seconds.append(perf_counter() - self.chose_at)
        # A hatchling's start takes effect at once, and is no part of a round.
        if not (choice.round and choice.move.startswith("settle:")):
            self.acknowledged[choice.seat, choice.round] = choice.move


class Class:
    def __init__(self, ports: Sequence[int], lobby: Lobby, size: int, tasks: asyncio.TaskGroup) -> None:
        """Its students are dealt over the ports, as by a load balancer."""
        self.lobby = lobby
        self.pupils = [Pupil(ports[number % len(ports)], tasks) for number in range(size)]
        self.teacher, self.projector = Dashboard(ports[0], tasks), Screen(ports[0], tasks)
        self.screens: list[Screen] = [*self.pupils, self.teacher, self.projector]

    @property
    def movers(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if pupil.has_to_choose()]

    @property
    def acknowledged(self) -> Moves:
        return {turn: move for pupil in self.pupils for turn, move in pupil.acknowledged.items()}

    async def gather(self) -> None:
        """They join one by one, so that each has the same seat in every run."""
        names = (f"Student {number}" for number in range(1, len(self.pupils) + 1))
        pages = [await pupil.fill_in_form(self.lobby.code, next(names)) for pupil in self.pupils]
        for pupil, page in zip(self.pupils, pages, strict=True):
            pupil.load(*page)
        await self.teacher.open(self.lobby.teacher_path)
        self.projector.browser.cookies = dict(self.teacher.browser.cookies)
        await self.projector.open(f"{self.teacher.path}projector/")
        await self.all_connected()

    async def all_connected(self) -> None:
        await self.all_show(lambda screen: screen.is_live)

    async def all_show(self, check: Callable[[Screen], object]) -> None:
        for screen in self.screens:
            await screen.wait_for(lambda: check(screen))  # noqa: B023

    async def start(self) -> None:
        await self.teacher.start()
        await self.all_show(lambda screen: screen.phase == "place")

    async def play_round(self) -> None:
        """Everyone moves at once."""
        round = self.teacher.round
        if not self.movers:
            await self.teacher.press("lead")
        for pupil in self.movers:
            pupil.choose(pupil.next_move())
        await self.wait_past(round)

    async def wait_past(self, round: int) -> None:
        for screen in self.screens:
            await screen.wait_past(round)

    def close(self) -> None:
        for screen in self.screens:
            screen.close()


@asynccontextmanager
async def in_session(ports: Sequence[int], lobby: Lobby, size: int = CLASS_SIZE) -> AsyncIterator[Class]:
    """A class that has joined, and is about to settle."""
    async with asyncio.TaskGroup() as tasks:
        group = Class(ports, lobby, size, tasks)
        try:
            await group.gather()
            await group.start()
            yield group
        finally:
            group.close()
