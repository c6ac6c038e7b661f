"""Playing one script against a running server."""

import asyncio
import json
from collections.abc import Callable

from bench.chaos.journal import Journal
from bench.chaos.people import CALL_SECONDS, HastyTeacher, Observed, RestlessStudent
from bench.chaos.script import COMPUTERS, LATECOMERS, POLLERS, STUDENTS, Moment, Script
from bench.classroom.browser import Request
from bench.classroom.server import Server

KILLS, CUT_OFF = "kills", "moves cut off by a kill"
# These two only keep a failure from hanging.
ROUND_SECONDS, CATCH_UP_SECONDS = 90, 40


class Lesson:
    def __init__(self, server: Server, script: Script, code: str, teacher_path: str) -> None:
        self.server, self.script, self.code, self.teacher_path = server, script, code, teacher_path
        self.journal = Journal()
        self._server_is_up = asyncio.Event()
        self._server_is_up.set()

    async def play(self) -> Journal:
        """Returns once the last late request has been answered."""
        pages: list[Observed] = []
        try:
            async with asyncio.TaskGroup() as tasks:
                shared = self.server.port, tasks, self.script, self.journal
                teacher = HastyTeacher("The teacher", *shared)
                students = [RestlessStudent(f"Student {n + 1}", *shared) for n in range(STUDENTS)]
                pages = [teacher, *students]
                for student in self.script.chance("filter").sample(students, POLLERS):
                    student.browser.has_sockets = False
                await self._set_up(teacher)
                acting = [tasks.create_task(self._teach(teacher, students))]
                acting += [tasks.create_task(self._attend(s, n < LATECOMERS)) for n, s in enumerate(students)]
                killing = tasks.create_task(self._kill_on_cue())
                if await self._reaches_its_end():
                    await killing
                    await asyncio.wait(acting, timeout=CATCH_UP_SECONDS)
                    await asyncio.gather(*map(self._check_final_screen, pages))
                for task in (*acting, killing):
                    task.cancel()
                for page in pages:
                    page.close()
        finally:
            for page in pages:
                page.close()
        return self.journal

    async def _set_up(self, teacher: HastyTeacher) -> None:
        """On a sound network: adding computer turtles twice rightly adds twice as many."""
        teacher.browser.is_flaky = False
        await teacher.open(self.teacher_path)
        await teacher.set_pace(self.script.auto_close, 60, CALL_SECONDS)
        await teacher.add_computers(COMPUTERS)
        teacher.browser.is_flaky = True

    async def _teach(self, teacher: HastyTeacher, students: list[RestlessStudent]) -> None:
        # The last few are still at the form, or have no socket yet.
        await _until(lambda: sum(bool(student.path) for student in students) >= STUDENTS * 2 / 3)
        await teacher.teach(self._server_is_up)

    async def _attend(self, student: RestlessStudent, is_late: bool) -> None:
        if is_late:
            round = student.whim.randint(1, self.script.calls // 4)
            await _until(lambda: self.journal.round >= round)
        await student.join(self.code, student.name)
        await student.attend()

    async def _reaches_its_end(self) -> bool:
        while (round := self.journal.round) <= self.script.calls:
            try:
                async with asyncio.timeout(ROUND_SECONDS):
                    await self._until_past(round)
            except TimeoutError:
                self.journal.stranded.append(f"no page got past round {round}")
                return False
        return True

    async def _until_past(self, round: int) -> None:
        await _until(lambda: self.journal.round > round)

    async def _kill_on_cue(self) -> None:
        for round, moment in self.script.kills.items():
            await self._until_past(round - 1)
            await self._cue(round, moment)
            under_way = [sent for sent in self.journal.deliveries if sent.is_move and sent.under_way]
            self._server_is_up.clear()
            self.server.kill()
            await asyncio.to_thread(self.server.start)
            self._server_is_up.set()
            self.journal.mishaps[KILLS] += 1
            self.journal.mishaps[CUT_OFF] += sum(sent.status is None for sent in under_way)

    async def _cue(self, round: int, moment: Moment) -> None:
        journal, chance = self.journal, self.script.chance(f"kill in round {round}")
        if moment is Moment.BURST:
            answered = chance.randint(1, 6)

            def is_in_a_burst() -> bool:
                moves = journal.moves_in(max(round, journal.round))
                is_busy = sum(sent.under_way for sent in moves) >= 3
                return is_busy and sum(sent.status == 200 for sent in moves) >= answered

            await _until(lambda: is_in_a_burst() or journal.round > self.script.calls, 0.002)
        elif moment is Moment.CLOSING:
            await _until(lambda: journal.next_was_pressed(round) or journal.round > round, 0.002)
            await asyncio.sleep(chance.uniform(0, 0.04))
        else:
            await asyncio.sleep(chance.uniform(0, 1))

    async def _check_final_screen(self, page: Observed) -> None:
        """It must have got there by itself, and its fragments must add up to what a new page is sent."""
        if page.phase != "over":
            self.journal.stranded.append(f"{page.name} was left at {page.marks}")
        elif isinstance(page, RestlessStudent):
            page.browser.is_flaky = False
            answer = await page.browser.fetch(Request(page.wiring["data-view"]), CATCH_UP_SECONDS)
            fresh = json.loads(answer.text)["parts"]
            if stale := [
                name for name in {*fresh, *page.parts} if fresh.get(name, "") != page.parts.get(name, "")
            ]:
                self.journal.stranded.append(f"{page.name} ended with old fragments: {', '.join(stale)}")


async def _until(check: Callable[[], bool], every: float = 0.01) -> None:
    while not check():
        await asyncio.sleep(every)
