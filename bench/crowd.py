"""What joins, saves and a gradebook cost the server: python -m bench.crowd [CASE] [--against FOLDER]

With a folder, the checkout there runs the same cases, in turn with this one. It needs Linux.
"""

import argparse
import asyncio
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import django
import uvloop

from bench.classroom.browser import Browser, Request
from bench.classroom.server import Server
from bench.district.classes import Screen
from bench.district.report import percentile
from bench.steps import CSRF, ask, played_lesson, processor_seconds

CLASS, CROWD, TIMED_JOINS, LESSONS = 30, 300, 10, 30
PAUSE, PATIENCE, TYPING_SECONDS = 1.5, 8, 20
"""The first two are those of static/coursework/answers.js."""
Figures = dict[str, float]


def browser(server: Server, cookies: dict[str, str]) -> Browser:
    one = Browser(server.port)
    one.cookies = {**cookies, "csrftoken": CSRF}
    return one


class Hall:
    """A lesson's screens, with the dashboard and the projector open."""

    def __init__(self, server: Server, code: str, tasks: asyncio.TaskGroup) -> None:
        self.server, self.code, self.tasks = server, code, tasks
        self.screens: list[Screen] = []
        self.names = (f"{given}a {family}sen" for given in _syllables() for family in _syllables())

    async def open(self, path: str, cookies: dict[str, str]) -> None:
        self.screens.append(screen := Screen(self.server.port, self.tasks))
        screen.browser = browser(self.server, cookies)
        await screen.open(path)
        await screen.wait_for(lambda: screen.is_live)

    async def open_the_front(self, session: dict[str, str]) -> None:
        for page in ("", "projector/"):
            await self.open(f"/teach/seasons/{self.code}/{page}", session)

    async def join(self) -> Screen:
        screen, name = Screen(self.server.port, self.tasks), next(self.names)
        await screen.browser.visit(f"/join/{self.code}/")
        fields = {"code": self.code, "name": name, "csrfmiddlewaretoken": screen.browser.cookies["csrftoken"]}
        screen.load(*await screen.browser.visit("/join/", fields))
        self.screens.append(screen)
        await screen.wait_for(lambda: screen.is_live)
        return screen

    async def all_show(self, revision: int) -> None:
        for screen in self.screens:
            await screen.wait_for(lambda: screen.revision >= revision)  # noqa: B023

    def close(self) -> None:
        for screen in self.screens:
            screen.close()


def _syllables() -> list[str]:
    return [f"{first}{vowel}n" for first in "BDFHJKLMRT" for vowel in "ao"]


def joins(folder: str, teacher: Any, session: dict[str, str]) -> Figures:
    from classrooms.lessons import setting_up
    from classrooms.lessons.document import built_in

    codes = [
        setting_up.create(teacher.classrooms.create(name=name), built_in()["road"], "bench").code
        for name in ("In turn", "At once")
    ]
    figures = Figures()

    async def measure(server: Server) -> None:
        async with asyncio.TaskGroup() as tasks:
            hall = Hall(server, codes[0], tasks)
            await hall.open_the_front(session)
            for size in (CLASS, CROWD // 2, CROWD):
                while len(hall.screens) - 2 < size - TIMED_JOINS:
                    await hall.join()
                await hall.all_show(hall.screens[-1].revision)
                spent = processor_seconds(server)
                for _join in range(TIMED_JOINS):
                    await hall.join()
                await hall.all_show(hall.screens[-1].revision)
                cost = (processor_seconds(server) - spent) / TIMED_JOINS
                figures[f"A join, up to the {size}th, ms"] = 1000 * cost
            hall.close()
            hall = Hall(server, codes[1], tasks)
            await hall.open_the_front(session)
            spent = processor_seconds(server)
            came = await asyncio.gather(*(hall.join() for _one in range(CROWD)), return_exceptions=True)
            figures[f"A join, of {CROWD} at once, ms"] = 1000 * (processor_seconds(server) - spent) / CROWD
            figures["Of those, failed"] = sum(isinstance(one, Exception) for one in came)
            hall.close()

    with Server(folder) as server:
        uvloop.run(measure(server))
        figures["Database is locked"] = server.output().count("is locked")
    return figures


def typing(folder: str, teacher: Any, session: dict[str, str]) -> Figures:
    from classrooms.accounts.access import BROWSER_COOKIE
    from classrooms.lessons import pacing

    season, step = played_lesson("road", CROWD), "road-write"
    pacing.go(season.pk, season.step, step)
    took: list[float] = []
    figures = Figures()

    async def write(student: Browser, page: str, delay: float, until: float) -> None:
        sent: dict[str, Any] = dict(re.findall(r'name="(writer|wording)" value="([^"]*)"', page))
        url, sent["revision"], sent["claim"] = re.findall(r'data-keeps="([^"]+)"', page)[0], 0, ""
        await asyncio.sleep(delay)
        while (began := time.perf_counter()) < until:
            sent["claim"] += "road "
            try:
                answer = await student.fetch(Request(url, sent), PATIENCE)
                sent["revision"] = json.loads(answer.text)["revision"]
                took.append(time.perf_counter() - began)
            except (OSError, ValueError):
                took.append(PATIENCE)
            await asyncio.sleep(began + PAUSE - time.perf_counter())

    async def read(dashboard: Screen) -> None:
        """The dashboard fetches the answers whenever their address changes."""
        while True:
            shown = dashboard.parts["answers"]
            await ask(dashboard.browser, re.findall(r'data-fetch="([^"]+)"', shown)[0])
            await dashboard.until(lambda: dashboard.parts["answers"] != shown)  # noqa: B023

    async def measure(server: Server) -> None:
        async with asyncio.TaskGroup() as tasks:
            hall, chance = Hall(server, season.code, tasks), random.Random(1)
            await hall.open_the_front(session)
            for number in range(CROWD):
                await hall.open(f"/play/{season.code}/", {BROWSER_COOKIE: f"{season.code}-{number}"})
            students = [screen.browser for screen in hall.screens[2:]]
            pages = [await ask(one, f"/play/{season.code}/steps/{step}/") for one in students]
            hall.screens[0].spawn(read(hall.screens[0]))
            spent, until = processor_seconds(server), time.perf_counter() + TYPING_SECONDS
            await asyncio.gather(
                *(write(*one, chance.uniform(0, PAUSE), until) for one in zip(students, pages, strict=True))
            )
            figures["A save, ms of processor time"] = 1000 * (processor_seconds(server) - spent) / len(took)
            hall.close()

    with Server(folder) as server:
        uvloop.run(measure(server))
    waits = {f"A save's wait, p{rank}, ms": 1000 * percentile(took, rank) for rank in (50, 99)}
    return {**figures, **waits, "Saves": len(took), "Of those, failed": took.count(PATIENCE)}


def gradebook(folder: str, teacher: Any, session: dict[str, str]) -> Figures:
    from classrooms.models import Student

    seasons = [played_lesson("road", CLASS) for _lesson in range(LESSONS)]
    room = seasons[0].classroom
    students = list(Student.objects.filter(classroom=room))
    for season in seasons:
        type(season).objects.filter(pk=season.pk).update(classroom=room)
        for player, student in zip(season.players.all(), students, strict=True):
            season.players.filter(pk=player.pk).update(student=student)
        for prompt in season.prompts.all():
            _answer_and_mark(prompt)

    async def measure(server: Server) -> Figures:
        reader, path = browser(server, session), f"/teach/classes/{room.pk}/gradebook/"
        await ask(reader, "/teach/")
        figures = Figures()
        for when in ("the first time", "again"):
            spent = processor_seconds(server)
            await ask(reader, path)
            figures[f"A gradebook, {when}, ms"] = 1000 * (processor_seconds(server) - spent)
        return figures

    with Server(folder) as server:
        return uvloop.run(measure(server))


def _answer_and_mark(prompt: Any) -> None:
    from classrooms.coursework.fields import Writing
    from classrooms.coursework.kinds import kind_of
    from classrooms.models.coursework import Answer, Mark

    boxes = [name for name, part in kind_of(prompt).parts(prompt).items() if isinstance(part, Writing)]
    value, players = dict.fromkeys(boxes, "The road kept our turtles from their food."), prompt.season.players
    Answer.objects.bulk_create(
        Answer(prompt=prompt, player=one, value=value, revision=1) for one in players.all()
    )
    if prompt.counts:
        Mark.objects.bulk_create(Mark(prompt=prompt, player=one, points=3, read=1) for one in players.all())


CASES: dict[str, Callable[[str, Any, dict[str, str]], Figures]] = {
    case.__name__: case for case in (joins, typing, gradebook)
}


def one_run(case: str) -> Figures:
    """In whichever checkout this process imports from."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(dict.fromkeys(("DATABASE_URL", "REDIS_URL", "TURTLES_PUBLIC_URL"), ""))
        os.environ.update(TURTLES_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="turtlesite.settings")
        django.setup()
        from django.test import Client

        from classrooms.management import database
        from classrooms.models import Teacher

        database.migrate()
        client, teacher = Client(), Teacher.objects.create(username="bench")
        client.force_login(teacher)
        return CASES[case](folder, teacher, {name: one.value for name, one in client.cookies.items()})


def run_in(checkout: Path, case: str) -> Figures:
    command, environment = [sys.executable, "-P", __file__, case, "--one"], {"PYTHONPATH": str(checkout)}
    output = subprocess.check_output(command, cwd=checkout, env={**os.environ, **environment}, text=True)
    figures: Figures = json.loads(output.splitlines()[-1])
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.crowd", description=__doc__)
    parser.add_argument("case", nargs="?", choices=CASES)
    parser.add_argument("--against", type=Path, metavar="FOLDER")
    parser.add_argument("--runs", type=int, choices=range(1, 21), default=3, metavar="N")
    parser.add_argument("--one", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.one:
        print(json.dumps(one_run(given.case)))
        return
    checkouts = [Path(__file__).resolve().parents[1], *filter(None, [given.against])]
    for case in [given.case] if given.case else CASES:
        found: dict[str, dict[Path, list[float]]] = defaultdict(lambda: defaultdict(list))
        for checkout in checkouts * given.runs:
            for name, figure in run_in(checkout.resolve(), case).items():
                found[name][checkout].append(figure)
        for name, runs in found.items():
            each = (f"{median(one):.1f} ({min(one):.1f} to {max(one):.1f})" for one in runs.values())
            print(f"{name}: {' against '.join(each)}", flush=True)


if __name__ == "__main__":
    main()
