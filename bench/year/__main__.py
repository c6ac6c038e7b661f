"""Times deleting, exporting and the end of term on SQLite: python -m bench.year [SEASONS ...]

Each runs on the real server, on a fresh copy of one teacher's seasons, while another teacher's student moves.
"""

import asyncio
import os
import platform
import random
import re
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx

from bench.classroom.browser import Browser, Request
from bench.classroom.server import Server, eventually
from bench.classroom.student import Choice, Student
from bench.classroom.teacher import Teacher
from bench.review import browser
from bench.throwaway import throwaway_site

SIZES = (200, 2000)
LONGEST_WAIT = 0.5
PASSWORD = "a year of turtles"
DATABASE = "turtles.sqlite3"
Work = Callable[[httpx.Client], object]


def export(client: httpx.Client) -> None:
    client.get("/teach/data/export/", timeout=None).raise_for_status()


def delete_student(client: httpx.Client) -> None:
    assert client.post("/teach/students/1/delete/").is_redirect


def delete_class(client: httpx.Client) -> None:
    assert client.post("/teach/classes/1/delete/").is_redirect


def delete_account(client: httpx.Client) -> None:
    assert client.post("/teach/data/delete/", data={"password": PASSWORD}, timeout=None).is_redirect


def end_term(client: httpx.Client) -> None:
    path = "/teach/data/end-of-term/"
    classes = re.findall(r'name="classes" value="(\d+)"', client.get(path).text)
    assert client.post(path, data={"classes": classes}).is_redirect
    while "term-progress" in (page := client.get("/teach/data/").text):
        time.sleep(1)
    held = re.findall(rf'href="({path}\d+/)"', page)[0]
    assert client.get(held).content.startswith(b"PK")
    assert client.post(f"{held}delete/").is_redirect


async def beside_a_student(server: Server, client: httpx.Client, work: Work) -> tuple[float, float]:
    """How long the work took, and the longest that a move or a poll waited. She keeps changing her mind."""
    demo = server.demo("--bots", "0")
    async with asyncio.TaskGroup() as tasks:
        teacher = Teacher(Browser(server.port), tasks, random.Random(0))
        student = Student(Browser(server.port), tasks, random.Random(0))
        await teacher.open(demo["teacher_path"])
        await teacher.set_pace(False, 0, 0)
        await student.join(demo["code"], "Ada")
        await teacher.start()
        await student.until(student.moves)
        began, waits = time.perf_counter(), [0.0]
        working = tasks.create_task(asyncio.to_thread(work, client))
        while not working.done():
            choice = Choice(student.marks["seat"], student.round, len(waits), student.moves()[0])
            for request in (
                Request(student.wiring["data-send"], vars(choice)),
                Request(student.wiring["data-view"]),
            ):
                sent = time.perf_counter()
                assert (await student.browser.fetch(request, 120)).status == 200
                waits.append(time.perf_counter() - sent)
            await asyncio.sleep(0.1)
        teacher.close()
        student.close()
    return time.perf_counter() - began, max(waits)


@contextmanager
def copy_of(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="turtles-year-") as place:
        for name in (DATABASE, "secret-key"):
            shutil.copy(folder / name, place)
        yield Path(place)


def seasons_in(folder: Path) -> int:
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        return int(database.execute("SELECT COUNT(*) FROM classrooms_season").fetchone()[0])


def killed_midway(folder: Path, cookies: dict[str, str], work: Work) -> str:
    """The server is killed once it has begun to delete."""

    async def cut_short(server: Server, client: httpx.Client) -> None:
        before = seasons_in(folder)
        working = asyncio.create_task(asyncio.to_thread(work, client))
        await asyncio.to_thread(eventually, lambda: seasons_in(folder) < before, 900)
        server.kill()
        with suppress(httpx.TransportError):
            await working

    with Server(folder) as server, browser(server, **cookies) as client:
        asyncio.run(cut_short(server, client))
        left = seasons_in(folder)
        server.start()
        eventually(lambda: not seasons_in(folder), 900)
    return f"killed with {left} seasons left, and finished after the restart"


def processor_time(folder: Path) -> str:
    from django.db import connection

    from classrooms import models
    from classrooms.data.privacy import term
    from classrooms.data.storage import files

    queries = []

    def count(execute: Callable[..., object], *arguments: object) -> object:
        queries.append(1)
        return execute(*arguments)

    with files.using(folder / DATABASE), connection.execute_wrapper(count):
        teacher, began = models.Teacher.objects.get(), time.process_time()
        term.end(teacher, list(teacher.classrooms.all()))
        return f"{time.process_time() - began:.1f} s of processor time, {len(queries)} queries"


def measure(folder: Path, sizes: list[int]) -> bool:
    from django.db import connection
    from django.test import Client

    from bench.year import filling
    from classrooms import models
    from classrooms.data.storage import files
    from classrooms.management import database

    database.migrate()
    teacher, signed_in, waits = models.Teacher(username="year"), Client(), []
    teacher.set_password(PASSWORD)
    teacher.save()
    signed_in.force_login(teacher)
    cookies = {name: cookie.value for name, cookie in signed_in.cookies.items()}
    filling.first_class(teacher)
    connection.close()
    with copy_of(folder) as copy:
        print(f"{filling.SEASONS_IN_A_CLASS} seasons, end_term alone: {processor_time(copy)}", flush=True)
    for size in sizes:
        with copy_of(folder) as year:
            with files.using(year / DATABASE):
                filling.multiply(size // filling.SEASONS_IN_A_CLASS)
            print(f"{seasons_in(year)} seasons, {(year / DATABASE).stat().st_size / 1e6:.0f} MB", flush=True)
            with copy_of(year) as copy:
                print(f"  end_term alone: {processor_time(copy)}", flush=True)
            for work in (delete_student, delete_class, delete_account, export, end_term):
                with copy_of(year) as copy, Server(copy) as server, browser(server, **cookies) as client:
                    took, longest = asyncio.run(beside_a_student(server, client, work))
                waits.append(longest)
                print(f"  {work.__name__}: {took:.1f} s; longest wait {longest:.2f} s", flush=True)
            for work in (delete_account, end_term):
                with copy_of(year) as copy:
                    print(f"  {work.__name__}: {killed_midway(copy, cookies, work)}", flush=True)
    return max(waits, default=0) <= LONGEST_WAIT


def main() -> int:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with throwaway_site() as folder:
        return 0 if measure(Path(folder), [int(size) for size in sys.argv[1:]] or list(SIZES)) else 1


if __name__ == "__main__":
    sys.exit(main())
