"""Processor time of a teacher's pages for 1 and 10 classes of 30: python -m bench.week"""

import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any

from bench.throwaway import throwaway_site

CLASSES, STUDENTS, RUNS = 10, 30, 7


def seconds(ask: Callable[[], Any]) -> float:
    began = time.process_time()
    answer = ask()
    assert answer.status_code == 200, answer.content
    return time.process_time() - began


def measure() -> bool:
    from django.db import transaction

    from bench.week import pages
    from classrooms.management import database

    database.migrate()
    with transaction.atomic():
        one, many = pages.of_teacher(1, STUDENTS), pages.of_teacher(CLASSES, STUDENTS)
    ratios: list[float] = []
    for name in one:
        runs = []
        for _run in range(RUNS):
            # Each Return finds the same marks waiting.
            with transaction.atomic():
                runs.append((seconds(one[name]), seconds(many[name])))
                transaction.set_rollback(True)
        few, all_ten = map(median, zip(*runs, strict=True))
        ratios.append(all_ten / few)
        print(
            f"{name}: {few * 1000:.0f} and {all_ten * 1000:.0f} ms, {ratios[-1]:.1f} times (target {CLASSES})"
        )
    return max(ratios) <= CLASSES


def main() -> int:
    with throwaway_site():
        return 0 if measure() else 1


if __name__ == "__main__":
    sys.exit(main())
