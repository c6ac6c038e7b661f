"""Times the review and the lab against their budgets: python -m bench.review

It plays classes into a database that is thrown away, and asks the real server for each page and its images.
Every page is asked for once, so no answer comes from a cache that the same page filled.
"""

import html
import os
import platform
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import django
import httpx

from games.contract import Json, Phase, Role
from games.home_range.presets import PRESETS
from games.home_range.settings import Settings

BUDGETS = {30: 1.0, 300: 3.0}
LAB_BUDGET = 5.0
LOBBY_SECONDS = 4
PAGES = {
    "summary": "",
    "what happened": "turtles/",
    "why": "why/",
    "replay": "replay/",
    "debrief": "turtles/1/",
}
LESSONS = {"default": Settings(), **{name: PRESETS[name] for name in ("wild_year", "predators", "build")}}


def played_season(classroom: Any, settings: Json, students: int, seed: str = "bench", **details: Any) -> Any:
    """Two in three students play as the careful bot, and the others at random."""
    from classrooms import seasons
    from classrooms.live import rounds, seating
    from classrooms.live.log import Kind
    from classrooms.live.writing import writing
    from games.home_range import bots

    season = seasons.create(classroom, "home_range", settings, seed, seed, **details)
    with writing(season.pk) as write:
        for number in range(students):
            student, _new = classroom.students.get_or_create(name=f"Student {number + 1}")
            seating.seat_player(write, season.players.create(name=student.name, student=student))
        (ledger,) = write.open_ledgers()
        write.season.started_at = season.created_at
        ledger.enter(Kind.START)
        while ledger.status.phase is not Phase.OVER:
            actors = sorted(ledger.status.actors)
            chosen = [(n, bots.choose("careful" if n % 3 else "random", ledger.state, n)) for n in actors]
            ledger.enter(Kind.CLOSE, choices=[[seat, c.move, c.draft] for seat, c in chosen])
        rounds.opened(write, ledger)
    assert season.matches.get().seats.filter(role=Role.STUDENT).count() == students
    return season


@contextmanager
def served(cookies: dict[str, str]) -> Iterator[httpx.Client]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    manage = str(Path(__file__).parent.parent / "manage.py")
    command = [sys.executable, manage, "serve", "--host", "127.0.0.1", "--port", str(port)]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", cookies=cookies, timeout=120, trust_env=False)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server, client:
        try:
            for _attempt in range(600):
                try:
                    client.get("/healthz")
                    break
                except httpx.TransportError:
                    time.sleep(0.1)
            yield client
        finally:
            server.terminate()


def with_images(client: httpx.Client, page: httpx.Response) -> None:
    for source in re.findall(r'<img src="([^"]+)"', page.raise_for_status().text):
        client.get(html.unescape(source)).raise_for_status()


def time_page(client: httpx.Client, path: str) -> float:
    began = time.perf_counter()
    with_images(client, client.get(path))
    return time.perf_counter() - began


def time_what_if(client: httpx.Client, review: str) -> float:
    client.get("/join/")
    began, token = time.perf_counter(), {"X-CSRFToken": client.cookies["csrftoken"]}
    client.post(f"{review}lab/", data={"change": "fox"}, headers=token).raise_for_status()
    while "<progress" in (answer := client.get(f"{review}lab/?change=fox")).text:
        time.sleep(0.5)
    if "data-finding" not in answer.text:
        raise RuntimeError("the lab gave no result")
    with_images(client, answer)
    return time.perf_counter() - began


def measure() -> bool:
    from django.test import Client

    from classrooms.management import database
    from classrooms.models import Teacher

    database.migrate()
    teacher, signed_in, met = Teacher.objects.create(username="bench"), Client(), []
    signed_in.force_login(teacher)
    classroom = teacher.classrooms.create(name="Bench")
    codes = {
        (size, name): played_season(classroom, settings.to_json(), size, f"bench-{size}").code
        for size in (*BUDGETS, 1)
        for name, settings in LESSONS.items()
    }
    cookies = {name: cookie.value for name, cookie in signed_in.cookies.items()}
    first = f"/teach/seasons/{codes[30, 'default']}/"
    with served(cookies) as client:
        print(f"The first summary after a restart: {time_page(client, first + 'review/'):.2f} s")
    with served(cookies) as client:
        # As in a lesson, whose dashboard has the chart library loaded long before the review.
        client.get(f"{first}questions/").raise_for_status()
        time.sleep(LOBBY_SECONDS)
        for (size, name), code in codes.items():
            review = f"/teach/seasons/{code}/review/"
            budget = BUDGETS.get(size, BUDGETS[30])
            seconds = {label: time_page(client, review + path) for label, path in PAGES.items()}
            pages = ", ".join(f"{label} {took:.2f}" for label, took in seconds.items())
            print(f"{size} students, {name}: {pages} (budget {budget} s)", end="")
            met.append(max(seconds.values()) < budget)
            if name != "build":
                took = time_what_if(client, review)
                print(f"; adding a fox {took:.2f} (budget {LAB_BUDGET} s)", end="")
                met.append(took < LAB_BUDGET)
            print(flush=True)
    return all(met)


def main() -> int:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(dict.fromkeys(("DATABASE_URL", "REDIS_URL", "TURTLES_PUBLIC_URL"), ""))
        os.environ.update(TURTLES_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="turtlesite.settings")
        django.setup()
        return 0 if measure() else 1


if __name__ == "__main__":
    sys.exit(main())
