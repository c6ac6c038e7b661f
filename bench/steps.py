"""Times a class reaching a step, and what that does to another class: python -m bench.steps [LESSON]

It plays classes of 30 and 300 into a database that is thrown away. The teacher moves each to its first charts
and then to Write, and every student at once fetches the step and its chart from the real server.
"""

import asyncio
import html
import os
import re
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.classroom.browser import Browser, Fields, Request
from bench.classroom.server import Server
from bench.district.report import Report
from bench.throwaway import throwaway_site

CLASS, CROWD = 30, 300
CHART_SECONDS, TIMES_THE_COST, NEIGHBOUR_SECONDS = 1.5, 12, 1.0
LOBBY_SECONDS, PATIENCE = 5, 120
CSRF = "b" * 32


@dataclass
class Room:
    season: Any
    teacher: Browser
    students: list[Browser]
    step: str
    first: int
    """The id of its first player."""

    async def go(self, to: str) -> None:
        await ask(self.teacher, f"/teach/seasons/{self.season.code}/step/", {"seen": self.step, "to": to})
        self.step = to


def played_lesson(key: str, students: int) -> Any:
    """Two in three students play as the careful bot, and the others at random."""
    from classrooms.lessons import pacing, setting_up
    from classrooms.lessons.document import built_in
    from classrooms.live import pace, rounds, seating, standing
    from classrooms.live.standing import Standing
    from classrooms.live.writing import writing
    from classrooms.models import Teacher
    from classrooms.models.links import digest
    from games.home_range import bots

    room, lesson = Teacher.objects.get().classrooms.create(name=f"{students} students"), built_in()[key]
    season = setting_up.create(room, lesson, "bench", timed=False)
    with writing(season.pk) as write:
        for number in range(students):
            name, browser = f"Student {number + 1}", digest(f"{season.code}-{number}")
            student = room.students.create(name=name)
            seating.seat_player(write, season.players.create(name=name, student=student, browser=browser))
    pacing.go(season.pk, lesson.taught[0].id, [step for step in lesson.taught if step.is_play][-1].id)
    while season.matches.exclude(phase="over").exists():
        pace.start(season.pk)
        with writing(season.pk) as write:
            while running := [one for one in write.open_ledgers() if one.match.is_running]:
                for one in running:
                    at = one.match.pk, one.match.round
                    moves = {
                        n: bots.choose("careful" if n % 3 else "random", one.state, n)
                        for n in one.status.actors
                    }
                    standing.save({n: Standing(*at, move.move, move.draft, 1) for n, move in moves.items()})
                rounds.close(write, running[0])
    season.refresh_from_db()
    return season


async def ask(browser: Browser, path: str, fields: Fields | None = None) -> str:
    answer = await browser.fetch(Request(path, fields), PATIENCE)
    if answer.status >= 400:
        raise RuntimeError(f"{path} answered {answer.status}")
    return "" if answer.headers.get("content-type") == "image/png" else answer.text


async def see_chart(student: Browser, path: str) -> None:
    page = await ask(student, path)
    if own := re.search(r'<chart-maker data-tables="([^"]+)" data-version="(\w+)"', page):
        await ask(student, f"{own[1]}?version={own[2]}")
        return
    image = html.unescape(re.findall(r'<img src="([^"]+image=[^"]+)"', page)[0])
    await ask(student, image)
    if 'class="rings"' in page:
        await ask(student, f"{image}&mine")


def processor_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def reach(server: Server, room: Room, step: str) -> tuple[float, float]:
    """The seconds until the last student has the chart, and the server's processor time."""
    began, spent = time.perf_counter(), processor_seconds(server)
    await room.go(step)
    await asyncio.gather(
        *(see_chart(one, f"/play/{room.season.code}/steps/{step}/") for one in room.students)
    )
    return time.perf_counter() - began, processor_seconds(server) - spent


async def meanwhile(room: Room, steps: list[str], busy: "asyncio.Future[Any]") -> dict[str, list[float]]:
    """Its teacher steers, a newcomer joins and a student saves, again and again."""
    took, code, writer = defaultdict(list), room.season.code, room.students[0]

    async def timed(name: str, action: Awaitable[object]) -> None:
        began = time.perf_counter()
        await action
        took[name].append(time.perf_counter() - began)

    await room.go(steps[-1])
    page = await ask(writer, f"/play/{code}/steps/{steps[-1]}/")
    sent = dict(re.findall(r'name="(writer|wording)" value="([^"]*)"', page))
    url, revision = re.findall(r'data-keeps="([^"]+)"', page)[0], 0
    while not (revision and busy.done()):
        newcomer = Browser(writer.port)
        await timed("Next step", room.go(steps[-(revision % 2)]))
        await timed("the join page", newcomer.visit(f"/join/{code}/"))
        await timed("joining", ask(newcomer, "/join/", {"code": code, "name": f"Newcomer {revision}"}))
        await timed("a save", ask(writer, url, {**sent, "revision": revision, "claim": f"Claim {revision}"}))
        revision += 1
        await asyncio.sleep(1)
    return took


async def measure(server: Server, rooms: list[Room], steps: list[str], report: Report) -> None:
    ordinary, crowd, neighbour = rooms
    # As in a lesson, whose dashboard has the chart library loaded long before the first chart.
    await ask(neighbour.teacher, f"/teach/seasons/{neighbour.season.code}/steps/{steps[0]}/?reading")
    await asyncio.sleep(LOBBY_SECONDS)
    for room in rooms:
        await ask(room.teacher, f"/teach/seasons/{room.season.code}/view/")
    few = [await reach(server, ordinary, step) for step in steps]
    many = [await reach(server, crowd, step) for step in steps]
    # Apart, or the other class's own work would count as theirs. With a turtle taken out, all is made anew.
    await crowd.go(steps[0])
    await ask(
        crowd.teacher, f"/teach/seasons/{crowd.season.code}/people/{crowd.first}/leave-out/", {"on": "on"}
    )
    busy = asyncio.ensure_future(reach(server, crowd, steps[-1]))
    beside, _ = await asyncio.gather(meanwhile(neighbour, steps, busy), busy)
    for step, (wait, cost), (long_wait, high_cost) in zip(steps, few, many, strict=True):
        figure = f"{wait:.2f} s, for {cost:.2f} s of processor time"
        report.target(
            f"{step}: the last chart of {CLASS}", figure, f"{CHART_SECONDS} s", wait < CHART_SECONDS
        )
        figure = f"{high_cost:.2f} s, {high_cost / cost:.1f} times; the last chart after {long_wait:.1f} s"
        is_met = high_cost <= TIMES_THE_COST * cost
        report.target(f"{step}: processor time for {CROWD}", figure, f"{TIMES_THE_COST} times", is_met)
    for name, took in beside.items():
        figure, is_met = f"{max(took):.2f} s, the slowest of {len(took)}", max(took) < NEIGHBOUR_SECONDS
        report.target(f"Meanwhile in another class, {name}", figure, f"{NEIGHBOUR_SECONDS} s", is_met)


def run(folder: str, key: str) -> Report:
    from django.test import Client

    from classrooms.accounts.access import BROWSER_COOKIE
    from classrooms.lessons.document import built_in
    from classrooms.management import database
    from classrooms.models import Teacher

    database.migrate()
    signed_in, report = Client(), Report()
    signed_in.force_login(Teacher.objects.create(username="bench"))
    session = {name: cookie.value for name, cookie in signed_in.cookies.items()}
    seasons = {size: played_lesson(key, size) for size in (CLASS, CROWD, 2)}
    steps = [*[step.id for step in built_in()[key].taught if step.shows][:2], f"{key}-write"]
    with Server(folder) as server:

        def browser(cookies: dict[str, str]) -> Browser:
            one = Browser(server.port)
            one.cookies = {**cookies, "csrftoken": CSRF}
            return one

        rooms = [
            Room(
                one,
                browser(session),
                [browser({BROWSER_COOKIE: f"{one.code}-{n}"}) for n in range(size)],
                one.step,
                one.players.first().pk,
            )
            for size, one in seasons.items()
        ]
        asyncio.run(measure(server, rooms, steps, report))
    return report


def main() -> int:
    with throwaway_site() as folder:
        return 1 if run(folder, sys.argv[1] if sys.argv[1:] else "road").misses else 0


if __name__ == "__main__":
    sys.exit(main())
