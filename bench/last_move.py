"""The time from a class's last move to its last screen, in alternating runs. It needs Linux.

`python -m bench.last_move FOLDER` sets this checkout against the one in that folder. Without a folder,
it sets a fair test against a plain season of the same size.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

import uvloop

from bench.district import backstage, contest
from bench.district.classes import CLASS_SIZE, in_session, rules
from bench.district.report import Progress
from bench.district.sites import Setup, hosted
from games.contract import Json

MOST, MOST_IN_A_FAIR_TEST = 1.15, 1.3
FAIR_TEST = {"change": {"culverts": 0}}


def one_run(seed: str, *sequence: Json) -> list[float]:
    """In whichever checkout this process imports from."""
    timings = contest.Timings()
    with hosted(next(iter(Setup))) as site:
        [lobby] = backstage.on(site.server, backstage.lobbies, rules(), [seed], *sequence)

        async def play() -> None:
            async with in_session([site.server.port], lobby, CLASS_SIZE) as group:
                await contest.play(group, timings, Progress(seed, contest.CALLS + 1))

        uvloop.run(play())
    return timings.last_move


def run_in(checkout: Path, seed: str) -> list[float]:
    command, environment = [sys.executable, "-P", __file__, "--one", seed], {"PYTHONPATH": str(checkout)}
    output = subprocess.check_output(command, cwd=checkout, env={**os.environ, **environment}, text=True)
    seconds: list[float] = json.loads(output.splitlines()[-1])
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.last_move", description=__doc__)
    parser.add_argument("other", nargs="?", type=Path, metavar="FOLDER")
    parser.add_argument("--runs", type=int, choices=range(1, 21), default=5, metavar="N")
    parser.add_argument("--one", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.one:
        print("\n" + json.dumps(one_run(given.one)))
        return 0
    ours: list[float] = []
    theirs: list[float] = []
    for run in range(given.runs):
        seed, here = f"last-{run}", Path(__file__).resolve().parents[1]
        ours += run_in(here, seed) if given.other else one_run(seed, FAIR_TEST)
        theirs += run_in(given.other.resolve(), seed) if given.other else one_run(seed)
    ratio = median(ours) / median(theirs)
    print(f"{1000 * median(ours):.1f} ms against {1000 * median(theirs):.1f} ms: {ratio:.2f} times as long")
    return int(ratio > (MOST if given.other else MOST_IN_A_FAIR_TEST))


if __name__ == "__main__":
    sys.exit(main())
