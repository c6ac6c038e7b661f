"""Plays seeded lessons on a bad network, killing the server three times in each: python -m bench.chaos"""

import argparse
import os
import sys
from collections import Counter
from time import monotonic

import django

from bench.chaos import checks
from bench.chaos.script import Script
from bench.classroom.server import Server, throwaway_server
from games.home_range.settings import RANGES

SHOWN_FAULTS, BAR = 10, 20


def tally(evidence: checks.Evidence) -> Counter[str]:
    clicks = [click for clicks in evidence.clicks.values() for click in clicks]
    causes = (checks.closed_by(evidence, round) for round in range(1, evidence.script.calls + 1))
    counts = evidence.journal.mishaps + Counter(f"calls closed by {cause or 'nothing'}" for cause in causes)
    counts["clicks"] = len(clicks)
    counts["clicks acknowledged"] = sum(click.acknowledged for click in clicks)
    counts["clicks refused"] = sum(not click.may_count for click in clicks)
    for sent in evidence.journal.deliveries:
        if sent.is_move:
            counts["moves sent by socket" if sent.by_socket else "moves sent by POST"] += 1
    counts["hatchlings"] = sum(role == "hatchling" for role in evidence.people.values())
    return counts


def play(server: Server, scripts: list[Script]) -> list[int]:
    """Prints a line for each, and gives the seeds that failed."""
    from bench.chaos import trial  # It imports the models, which need Django set up.

    began, failed, totals = monotonic(), [], Counter[str]()
    for done, script in enumerate(scripts, 1):
        evidence = trial.run(server, script)
        faults = checks.faults(evidence)
        totals += tally(evidence) if evidence.stored.record else evidence.journal.mishaps
        bar = "#" * (BAR * done // len(scripts))
        minutes = (monotonic() - began) / done * (len(scripts) - done) / 60
        verdict = f"FAILED ({len(faults)})" if faults else "ok"
        print(f"[{bar:<{BAR}}] {done}/{len(scripts)}, {minutes:.0f} min left: seed {script.seed} {verdict}")
        for fault in faults[:SHOWN_FAULTS]:
            print(f"    {fault}")
        sys.stdout.flush()
        failed += [script.seed] if faults else []
    for name, count in sorted(totals.items()):
        print(f"{count:8} {name}")
    print(f"{len(scripts) - len(failed)} of {len(scripts)} seeds passed in {monotonic() - began:.0f} s")
    return failed


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m bench.chaos",
        description=__doc__,
        epilog="It uses SQLite in a throwaway folder. Set TEST_DATABASE_URL or TEST_REDIS_URL to use those "
        "instead; each seed leaves a sample class in that database.",
    )
    parser.add_argument("--seeds", type=int, default=50, help="how many (default: 50)")
    parser.add_argument("--first", type=int, default=1, help="the first seed (default: 1)")
    parser.add_argument("--calls", type=int, default=16, choices=RANGES["calls"], help="default: 16")
    given = parser.parse_args()
    if given.seeds < 1:
        parser.error("--seeds must be at least 1")
    scripts = [Script.of(seed, given.calls) for seed in range(given.first, given.first + given.seeds)]
    services = {name: os.environ.get(f"TEST_{name}", "") for name in ("DATABASE_URL", "REDIS_URL")}
    print(f"Playing seeds {scripts[0].seed} to {scripts[-1].seed}, of {given.calls} calls each", flush=True)
    with throwaway_server(**services) as server:
        os.environ.update(server.env)
        django.setup()
        failed = play(server, scripts)
    if failed:
        print(
            f"Try one again with: python -m bench.chaos --first {failed[0]} --seeds 1 --calls {given.calls}"
        )
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
