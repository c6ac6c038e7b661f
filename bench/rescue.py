"""Times 30 teams' field tests at once, and another class's round beside them: python -m bench.rescue

It asks the real server, on a database that is thrown away. Every proposal is new, so each is solved.
"""

import json
import os
import platform
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from statistics import median

import httpx

from bench.classroom.server import Server
from bench.lessons import at_random
from bench.review import SLOWER_BUDGET, browser
from bench.throwaway import throwaway_site
from games.chance import Chance
from games.home_range.generator import generate
from games.home_range.rescue import FIELD_TESTS, Brief
from games.home_range.settings import Settings

TEAMS, BUDGET = 30, 1.0
SEED = "bench"
CALL_AFTER = 0.1
"""In seconds, so that the other class's round closes while the tests are being scored."""


def field_test(work: str, number: int, team: int, client: httpx.Client) -> None:
    projects = json.dumps(at_random(Brief.on(generate(SEED)), Chance(f"{team}/{number}")).projects)
    sent = {"act": "test", "seen": number, "guess": "better", "reason": "It joins two homes", "began": "{}"}
    answer = client.post(work, data={**sent, "draft": "{}", "tested": projects}).raise_for_status().json()
    if answer["spent"] != number + 1:
        raise RuntimeError(answer["refusal"])


def measure(folder: str) -> bool:
    from django.test import Client

    from classrooms.accounts.access import BROWSER_COOKIE
    from classrooms.coursework import seasons
    from classrooms.lessons import pacing, setting_up
    from classrooms.lessons.document import built_in
    from classrooms.live import pace, seating
    from classrooms.live.writing import writing
    from classrooms.management import database
    from classrooms.models import Teacher
    from classrooms.models.links import digest

    database.migrate()
    teacher, signed_in = Teacher.objects.create(username="bench"), Client()
    signed_in.force_login(teacher)
    room = teacher.classrooms.create(name="Bench")
    rescue = setting_up.create(room, built_in()["rescue"], SEED)
    with writing(rescue.pk) as write:
        for team in range(TEAMS):
            student = room.students.create(name=f"Student {team}")
            seating.seat_player(write, rescue.players.create(student=student, browser=digest(str(team))))
    pacing.go(rescue.pk, "rescue-brief", "rescue-design")
    other = seasons.create(room, "home_range", Settings(calls=40, lives=5).to_json(), "live", "live")
    seating.add_computers(other.pk, TEAMS)
    pace.start(other.pk)

    with Server(folder) as server, ExitStack() as stack, ThreadPoolExecutor(TEAMS) as pool:
        desk = stack.enter_context(browser(server, **{n: c.value for n, c in signed_in.cookies.items()}))
        teams = [stack.enter_context(browser(server, **{BROWSER_COOKIE: str(n)})) for n in range(TEAMS)]

        def call() -> float:
            """From "Next call" to the projector's new picture."""
            match, path = other.matches.get(), f"/teach/seasons/{other.code}/"
            time.sleep(CALL_AFTER)
            began = time.perf_counter()
            desk.post(f"{path}next/", data={"match": match.pk, "round": match.round}).raise_for_status()
            desk.get(f"{path}projector/view/").raise_for_status()
            return time.perf_counter() - began

        def at_once(ask: Callable[[int, httpx.Client], object]) -> tuple[float, float]:
            """Until the last team has its answer, and the other class's call meanwhile."""

            def answered(team: int) -> float:
                ask(team, teams[team])
                return time.perf_counter() - began

            began = time.perf_counter()
            waits = pool.map(answered, range(TEAMS))
            beside = call()
            return max(waits), beside

        def opening(step: str) -> float:
            path = f"/play/{rescue.code}/steps/{step}/"
            return at_once(lambda _team, client: client.get(path).raise_for_status())[0]

        opening("rescue-design")
        work, alone, waves = f"/play/{rescue.code}/steps/rescue-design/", [], []
        for number in range(FIELD_TESTS):
            alone.append(call())
            waves.append(at_once(partial(field_test, work, number)))
        sent = {"seen": "rescue-design", "to": "rescue-compare"}
        desk.post(f"/teach/seasons/{rescue.code}/step/", data=sent).raise_for_status()
        compared = opening("rescue-compare")

    slowest, beside = max(last for last, _call in waves), median(took for _last, took in waves)
    each = ", ".join(f"{last:.2f}" for last, _call in waves)
    print(f"The last of {TEAMS} scores: {each} s (budget {BUDGET} s)")
    print(
        f"Another class's call: {1000 * median(alone):.0f} ms, and {1000 * beside:.0f} ms beside them "
        f"(budget {1000 * SLOWER_BUDGET:.0f} ms more)"
    )
    print(f"The last of {TEAMS} to open Compare: {compared:.2f} s")
    return slowest < BUDGET and beside - median(alone) < SLOWER_BUDGET


def main() -> int:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with throwaway_site() as folder:
        return 0 if measure(folder) else 1


if __name__ == "__main__":
    sys.exit(main())
