"""A live page. It keeps its picture current as static/room/connection.js does, with the same timings."""

import asyncio
import json
import random
from collections.abc import Callable, Coroutine, Mapping
from contextlib import closing, suppress
from time import monotonic
from typing import Any

from bench.classroom import markup
from bench.classroom.browser import Answer, Browser, Request
from bench.classroom.markup import Attributes
from bench.classroom.pushes import Parts
from bench.classroom.sockets import Line, Message

SILENCE, GIVE_UP, POLL, LONGEST_RETRY = 3.5, 6, 1, 5
ANSWER, SLOW_ANSWER, PRESENT = 1.5, 4, 2.5


class Page:
    """Its work runs in `tasks`, so an error in the background reaches whoever owns that group."""

    def __init__(self, browser: Browser, tasks: asyncio.TaskGroup, chance: random.Random) -> None:
        self.browser, self.chance = browser, chance
        self.path = self.html = ""
        self.wiring: Attributes = {}
        self.revision = -1
        self.parts: Mapping[str, str] = {}
        self.marks: dict[str, Any] = {}
        self.socket: Line | None = None
        self.sockets_opened = 0
        self._unanswered: dict[int, asyncio.Future[int | None]] = {}
        self._group = tasks
        self._tasks: set[asyncio.Task[None]] = set()
        self._changed = asyncio.Event()
        self._heard_at = self._shown_at = self._polled_at = -float("inf")
        self._polls = self._failures = 0

    @property
    def phase(self) -> str:
        return str(self.marks.get("phase", ""))

    @property
    def round(self) -> int:
        return int(self.marks.get("round", 0))

    @property
    def is_live(self) -> bool:
        return monotonic() - self._heard_at < SILENCE

    async def open(self, path: str) -> None:
        """Loads the page, as often as it takes."""
        while True:
            with suppress(OSError):
                return self.load(*await self.browser.visit(path))
            await asyncio.sleep(POLL)

    def load(self, path: str, html: str) -> None:
        self.close()
        self.path, self.html = path, html
        self.wiring, first = markup.live_page(html)
        self._heard_at, self._polled_at = -float("inf"), monotonic()
        self.show(first)
        self.spawn(self._listen())

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        self.browser.close()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Work that ends when the page is closed or loaded again."""
        task = self._group.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def show(self, picture: Message) -> None:
        self.revision, self.parts, self.marks = picture["revision"], picture["parts"], picture["marks"]
        self._shown_at = monotonic()
        self._changed.set()

    async def until(self, check: Callable[[], object], seconds: float | None = None) -> bool:
        """Waits for a picture that passes the check. False if the time runs out first."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not check():
                    self._changed.clear()
                    await self._changed.wait()
        return bool(check())

    def buttons(self, containing: str) -> list[Attributes]:
        parts = (html for html in self.parts.values() if containing in html)
        return [button for html in parts for button in markup.buttons(html)]

    def button(self, id: str) -> Attributes | None:
        return next((button for button in self.buttons(f'id="{id}"') if button.get("id") == id), None)

    async def send(self, request: Request) -> Answer | None:
        """As htmx does: once, with None for no answer."""
        try:
            return await self.browser.fetch(request)
        except OSError:
            return None
        finally:
            self.expect_news()

    def expect_news(self) -> None:
        if not self.is_live and any(not task.cancelling() for task in self._tasks):
            self.spawn(self._poll())

    async def send_by_socket(self, fields: Message) -> int | None:
        """The revision that holds this move, or None if the socket did not get it saved."""
        if not (self.is_live and self.socket):
            return None
        answer: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()
        self._unanswered[fields["sequence"]] = answer
        try:
            sent_at = monotonic()
            await self.socket.send(fields)
            await asyncio.wait([answer], timeout=ANSWER)
            if not answer.done() and self._heard_at > sent_at:
                await asyncio.wait([answer], timeout=SLOW_ANSWER - ANSWER)
            return answer.result() if answer.done() else None
        except OSError:
            return None
        finally:
            del self._unanswered[fields["sequence"]]

    async def _listen(self) -> None:
        self._failures, path = 0, f"{self.wiring['data-socket']}?language=en"
        polling = self.spawn(self._poll_while_silent())
        while True:
            with suppress(OSError):
                async with asyncio.timeout(GIVE_UP) as limit:
                    with closing(await self.browser.socket(path)) as self.socket:
                        self.sockets_opened += 1
                        await self._follow(self.socket, limit)
            self.socket, self._heard_at = None, -float("inf")
            polling.cancel()
            polling = self.spawn(self._poll_while_silent())
            for sequence in self._unanswered:
                self._answer(sequence, None)
            await asyncio.sleep(min(LONGEST_RETRY, 0.5 * 2**self._failures) * self.chance.uniform(0.5, 1))
            self._failures = min(self._failures + 1, 10)

    async def _follow(self, socket: Line, limit: asyncio.Timeout) -> None:
        """The socket sends only what has changed, so its picture is put together here."""
        parts = Parts()
        marks: Message = {}
        said_at = -PRESENT
        while True:
            message = await socket.receive()
            if "answer" in message:
                self._answer(message["answer"], message["saved"])
                continue
            if (now := monotonic()) - said_at > PRESENT:
                said_at = now
                await socket.send("here")
            if "beat" not in message:
                parts = parts.after(message)
                marks = message.get("marks", marks)
            if (revision := message["beat" if "beat" in message else "revision"]) >= self.revision:
                self._heard_at, self._failures = now, 0
                limit.reschedule(asyncio.get_running_loop().time() + GIVE_UP)
                self.show({"revision": revision, "parts": parts, "marks": marks})

    def _answer(self, sequence: int, revision: int | None) -> None:
        if (answer := self._unanswered.get(sequence)) and not answer.done():
            answer.set_result(revision)

    async def _poll_while_silent(self) -> None:
        """It sleeps while the socket is live, so it must be started afresh when that drops."""
        while True:
            await asyncio.sleep(max(POLL / 4, self._heard_at + SILENCE - monotonic()))
            if not self.is_live and monotonic() - self._polled_at >= POLL * (2 if self._polls else 1):
                self.spawn(self._poll())

    async def _poll(self) -> None:
        asked_at = self._polled_at = monotonic()
        self._polls += 1
        try:
            answer = await self.browser.fetch(Request(self.wiring["data-view"]), GIVE_UP)
        except OSError:
            return
        finally:
            self._polls -= 1
        if answer.status == 200:
            picture = json.loads(answer.text)
            if picture["revision"] >= self.revision or asked_at > self._shown_at:
                self.show(picture)
