"""A live page. It keeps its picture current as static/js/connection.js does, with the same timings."""

import asyncio
import json
import random
from collections.abc import Callable, Coroutine
from contextlib import aclosing, suppress
from time import monotonic
from typing import Any

from bench.classroom import markup
from bench.classroom.browser import Answer, Browser, Message, Request
from bench.classroom.markup import Attributes

SILENCE, GIVE_UP, POLL, LONGEST_RETRY = 3.5, 6, 1, 5


class Page:
    """Its work runs in `tasks`, so an error in the background reaches whoever owns that group."""

    def __init__(self, browser: Browser, tasks: asyncio.TaskGroup, chance: random.Random) -> None:
        self.browser, self.chance = browser, chance
        self.path = self.html = ""
        self.wiring: Attributes = {}
        self.revision = -1
        self.parts: dict[str, str] = {}
        self.marks: dict[str, Any] = {}
        self._group = tasks
        self._tasks: set[asyncio.Task[None]] = set()
        self._changed = asyncio.Event()
        self._heard_at = self._shown_at = self._polled_at = -float("inf")
        self._polls = 0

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
        self.spawn(self._poll_while_silent())

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        self.browser.close()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Work that ends when the page is closed or loaded again."""
        task = self._group.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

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

    async def _listen(self) -> None:
        failures, path = 0, f"{self.wiring['data-socket']}?language=en"
        while True:
            picture: Message = {"parts": {}, "marks": {}}
            with suppress(OSError):
                async with asyncio.timeout(GIVE_UP) as limit, aclosing(self.browser.messages(path)) as socket:
                    async for message in socket:
                        picture = {
                            "revision": message.get("beat", message.get("revision")),
                            "parts": {**picture["parts"], **message.get("parts", {})},
                            "marks": message.get("marks", picture["marks"]),
                        }
                        if picture["revision"] >= self.revision:
                            self._heard_at, failures = monotonic(), 0
                            limit.reschedule(asyncio.get_running_loop().time() + GIVE_UP)
                            self.show(picture)
            self._heard_at = -float("inf")
            await asyncio.sleep(min(LONGEST_RETRY, 0.5 * 2**failures) * self.chance.uniform(0.5, 1))
            failures = min(failures + 1, 10)

    async def _poll_while_silent(self) -> None:
        while True:
            await asyncio.sleep(POLL / 4)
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
