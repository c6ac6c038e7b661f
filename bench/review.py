"""Times the review and the lab against their budgets: python -m bench.review

It plays classes into a database that is thrown away, and asks the real server for each page and its images.
Every page is asked for once, so no answer comes from a cache that the same page filled.
"""

import html
import os
import platform
import re
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from statistics import median
from typing import Any

import httpx

from bench.classroom.server import Server
from bench.throwaway import throwaway_site
from games.contract import Json, Phase, Role
from games.home_range.presets import PRESETS
from games.home_range.settings import Event, Settings

BUDGETS = {30: 1.0, 300: 3.0, 1: 1.0}
LAB_BUDGET = 5.0
SLOWER_BUDGET = 0.05
"""What a class in the lab may add to the median call of another class."""
LOBBY_SECONDS, CALLS_TIMED = 4, 19
ASKING_SECONDS = 3
CSRF = "b" * 32
PAGES = {
    "summary": "",
    "what happened": "turtles/",
    "debrief": "turtles/1/",
}
LESSONS = {"default": Settings(), **{name: PRESETS[name] for name in ("wild_year", "predators", "build")}}


def played_season(classroom: Any, settings: Json, students: int, seed: str = "bench", **details: Any) -> Any:
    """Two in three students play as the careful bot, and the others at random."""
    from classrooms.coursework import seasons
    from classrooms.live import rounds, seating, standing
    from classrooms.live.log import Kind
    from classrooms.live.standing import Standing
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
            match = ledger.match
            standing.save({n: Standing(match.pk, match.round, c.move, c.draft, 1) for n, c in chosen})
            ledger.enter(Kind.CLOSE, choices=[[seat, c.move, c.draft] for seat, c in chosen])
        rounds.opened(write, ledger)
    assert season.matches.get().seats.filter(role=Role.STUDENT).count() == students
    return season


@contextmanager
def browser(server: Server, **cookies: str) -> Iterator[httpx.Client]:
    cookies, headers = {**cookies, "csrftoken": CSRF}, {"X-CSRFToken": CSRF}
    options: dict[str, Any] = {"timeout": 120, "trust_env": False, "verify": False}
    with httpx.Client(base_url=server.url, cookies=cookies, headers=headers, **options) as client:
        yield client


def with_images(client: httpx.Client, page: httpx.Response) -> None:
    for source in re.findall(r'<img src="([^"]+)"', page.raise_for_status().text):
        client.get(html.unescape(source)).raise_for_status()


def time_page(client: httpx.Client, path: str) -> float:
    began = time.perf_counter()
    with_images(client, client.get(path))
    return time.perf_counter() - began


def time_what_if(client: httpx.Client, lab: str, change: str) -> float:
    """Both versions are played afresh, and it polls as the page does."""
    began = time.perf_counter()
    answer = client.post(lab, data={"change": change}).raise_for_status()
    while poll := re.search(r'hx-get="([^"]+)" hx-trigger="every (\d+)ms"', answer.text):
        time.sleep(int(poll[2]) / 1000)
        answer = client.get(html.unescape(poll[1]))
    if "data-finding" not in answer.text:
        raise RuntimeError("the lab gave no result")
    with_images(client, answer)
    return time.perf_counter() - began


def time_calls(client: httpx.Client, season: Any) -> float:
    """The median time from "Next call" to the projector's new picture."""
    path, took = f"/teach/seasons/{season.code}/", []
    for _call in range(CALLS_TIMED):
        match = season.matches.get()
        time.sleep(0.3)
        began = time.perf_counter()
        client.post(f"{path}next/", data={"match": match.pk, "round": match.round}).raise_for_status()
        client.get(f"{path}projector/view/").raise_for_status()
        took.append(time.perf_counter() - began)
    return median(took)


def live_beside_the_lab(server: Server, client: httpx.Client, classroom: Any) -> bool:
    """A class of 30 asks for 13 experiments in 3 s, while 30 computer turtles play a live season."""
    from classrooms.accounts.access import BROWSER_COOKIE
    from classrooms.coursework import seasons
    from classrooms.live import pace, seating
    from classrooms.models.links import digest

    def live_season() -> Any:
        season = seasons.create(
            classroom, "home_range", Settings(calls=20, lives=5).to_json(), "live", "live"
        )
        seating.add_computers(season.pk, 30)
        pace.start(season.pk)
        return season

    finished, idle, busy = (
        played_season(classroom, Settings(road=True).to_json(), 30),
        live_season(),
        live_season(),
    )
    players = list(finished.players.values_list("pk", flat=True))
    for pk in players:
        finished.players.filter(pk=pk).update(browser=digest(str(pk)))

    def experiment(pk: int, change: str) -> float:
        time.sleep(players.index(pk) * ASKING_SECONDS / len(players))
        with browser(server, **{BROWSER_COOKIE: str(pk)}) as student:
            return time_what_if(student, f"/play/{finished.code}/lab/", change)

    alone = time_calls(client, idle)
    with ThreadPoolExecutor(len(players)) as students:
        waits = students.map(experiment, players, cycle(Event))
        beside = time_calls(client, busy)
        longest = max(waits)
    print(
        f"A live call: {1000 * alone:.0f} ms, and {1000 * beside:.0f} ms beside a class in the lab "
        f"(budget {1000 * SLOWER_BUDGET:.0f} ms more), whose last student waited {longest:.1f} s"
    )
    return beside - alone < SLOWER_BUDGET


def measure(folder: str) -> bool:
    from django.test import Client

    from classrooms.coursework import seasons
    from classrooms.management import database
    from classrooms.models import Teacher

    database.migrate()
    teacher, signed_in, met = Teacher.objects.create(username="bench"), Client(), []
    signed_in.force_login(teacher)
    classroom = teacher.classrooms.create(name="Bench")
    codes = {
        (size, name): played_season(classroom, settings.to_json(), size, f"bench-{size}").code
        for size in BUDGETS
        for name, settings in LESSONS.items()
    }
    lobby = seasons.create(classroom, "home_range", Settings().to_json(), "lobby", "lobby")
    cookies = {name: cookie.value for name, cookie in signed_in.cookies.items()}
    with Server(folder) as server, browser(server, **cookies) as client:
        took = time_page(client, f"/teach/seasons/{codes[30, 'default']}/review/")
        print(f"The first summary after a restart, which loads the chart library: {took:.2f} s")
    with Server(folder) as server, browser(server, **cookies) as client:
        # As in a lesson, whose lobby has the chart library loaded long before the review.
        client.get(f"/teach/seasons/{lobby.code}/questions/").raise_for_status()
        time.sleep(LOBBY_SECONDS)
        for (size, name), code in codes.items():
            review = f"/teach/seasons/{code}/review/"
            seconds = {label: time_page(client, review + path) for label, path in PAGES.items()}
            pages = ", ".join(f"{label} {took:.2f}" for label, took in seconds.items())
            took = time_what_if(client, f"{review}lab/", "drought" if name == "build" else "fox")
            print(
                f"Class of {size}, {name}: {pages} (budget {BUDGETS[size]} s); "
                f"what-if {took:.2f} (budget {LAB_BUDGET} s)",
                flush=True,
            )
            met += [max(seconds.values()) < BUDGETS[size], took < LAB_BUDGET]
        met.append(live_beside_the_lab(server, client, classroom))
    return all(met)


def main() -> int:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with throwaway_site() as folder:
        return 0 if measure(folder) else 1


if __name__ == "__main__":
    sys.exit(main())
