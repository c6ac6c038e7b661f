"""Measures the real server over real connections, on loopback. It needs Linux, PostgreSQL and Redis."""

import argparse
import os
import platform
import sys
from collections.abc import Callable
from pathlib import Path

from bench.district import backstage, contest, endurance, first_load, load, peers, queries, services
from bench.district.classes import CLASS_SIZE
from bench.district.report import Report
from bench.district.sites import Setup, hosted


def count_queries(report: Report, setup: Setup) -> None:
    with hosted(setup) as site:
        sizes = CLASS_SIZE, contest.HALL_SIZE
        few, many = (backstage.on(site.server, queries.to_close_a_round, size) for size in sizes)
    told = f"{few} for {sizes[0]} students, {many} for {sizes[1]}"
    report.target(f"{setup}, queries to close a round", told, "the same", few == many)


def between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least} to {most}")
        return int(text)

    return number


def main() -> int:
    report = Report()

    def on_each_setup(case: Callable[..., None], *arguments: object) -> None:
        for setup in [given.setup] if given.setup else Setup:
            case(report, setup, *arguments)

    cases: dict[str, Callable[[], None]] = {
        "peers": lambda: on_each_setup(contest.run, given.runs, given.otree),
        "district": lambda: load.run(report, given.classes, given.minutes),
        "hundred": lambda: load.run(report, 100, given.minutes),
        "pause": lambda: endurance.pause(report, given.minutes),
        "seasons": lambda: endurance.seasons(report, given.seasons),
        "first-load": lambda: first_load.run(report),
        "queries": lambda: on_each_setup(count_queries),
    }
    parser = argparse.ArgumentParser(
        prog="python -m bench.district", description=__doc__, epilog="It exits with 1 if a target is missed."
    )
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"{', '.join(cases)} (default: all)")
    parser.add_argument(
        "--setup", type=Setup, choices=list(Setup), help="for peers and queries (default: both)"
    )
    parser.add_argument("--runs", type=between(1, 20), default=3, help="on each peer (default: 3)")
    parser.add_argument("--classes", type=between(1, 150), default=50, help="in the district (default: 50)")
    parser.add_argument(
        "--minutes", type=between(1, 10), default=5, help="of district, hundred and pause (default: 5)"
    )
    parser.add_argument("--seasons", type=between(8, 2000), default=200, help="in a row (default: 200)")
    parser.add_argument("--otree", type=Path, default=peers.OTREE_HOME, help="where oTree is installed")
    given = parser.parse_args()
    if unknown := [name for name in given.cases if name not in cases]:
        parser.error(f"unknown case {unknown[0]!r}; choose from {', '.join(cases)}")
    if absent := services.missing() + ([] if sys.platform == "linux" else ["Linux"]):
        parser.error(f"this needs {' and '.join(absent)}")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}", flush=True)
    for name in given.cases or cases:
        cases[name]()
    print(f"Missed: {'; '.join(report.misses)}" if report.misses else "Every target is met.")
    return int(bool(report.misses))


if __name__ == "__main__":
    sys.exit(main())
