"""A teacher at the dashboard. Open it with the `teacher_path` of `Server.demo`."""

from bench.classroom import markup
from bench.classroom.browser import Request
from bench.classroom.page import Page


class Teacher(Page):
    @property
    def is_paused(self) -> bool:
        button = self.button("pause")
        return button is not None and not markup.press(button).fields

    async def press(self, id: str) -> None:
        """`lead` is Start or Next call, and `pause` is Pause or Resume. A missing button is not pressed."""
        if (button := self.button(id)) and "hx-post" in button:
            await self.send(markup.press(button))

    async def start(self) -> None:
        while self.phase == "lobby":
            await self.press("lead")
            await self.until(lambda: self.phase != "lobby", 2)

    async def set_pace(self, auto_close: bool, place_seconds: int, call_seconds: int) -> None:
        tick = "on" if auto_close else ""
        await self._submit(auto_close=tick, place_seconds=place_seconds, call_seconds=call_seconds)

    async def add_computers(self, count: int) -> None:
        await self._submit(count=count)

    async def _submit(self, **typed: str | int) -> None:
        answer = await self.browser.fetch(Request(*markup.filled_in(self.html, **typed)), 60)
        if answer.status != 204:
            raise ValueError(f"the dashboard refused {typed}: {answer.text}")
