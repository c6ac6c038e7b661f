"""Whether the fair test and the generations teach what is true. It exits with 1 if a target is missed.

Run as `python -m bench.lessons`. Each seed is one class of 28 `mixed` bots on a landscape of its own.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean, stdev
from time import perf_counter

from bench.balance import SAMPLING_ERROR, Finding
from classrooms.home_range.review.lab import bots
from classrooms.home_range.review.lab.descent import Descent
from games.contract import Json
from games.home_range import fair_test, generations, histories
from games.home_range.fair_test import RARE, Measure
from games.home_range.generations import Without
from games.home_range.plan import make_plan
from games.home_range.presets import NATURAL_SELECTION, ROAD_TEST
from games.home_range.settings import Settings
from games.home_range.turtle import BOLDNESS
from games.home_range.worlds import CHANGED, CONTROL, LABELS, with_change

CLASS = 28, "mixed"


def at_least(what: str, happened: Sequence[bool], share: float) -> Finding:
    return Finding(what, f"{fmean(happened):.1%}", f"at least {share:.0%}", fmean(happened) >= share)


def tested(settings: Settings, change: Json, seeds: list[str]) -> list[dict[str, float]]:
    """For each class: `p`, and each measure in each world."""
    found = []
    for seed in seeds:
        played = fair_test.played_by_bots(settings, change, seed, seed, *CLASS)
        figures = {"p": played["p"]}
        for label in LABELS:
            turtles = [one for half in played["halves"] for one in histories.read(half[label]).values()]
            figures |= {f"{measure} {label}": measure.of(turtles).value for measure in Measure}
        found.append(figures)
    return found


def roads(seeds: list[str]) -> Iterator[Finding]:
    settings, change = ROAD_TEST
    road, culverts = (tested(settings, {**change, "culverts": count}, seeds) for count in (0, 4))
    yield at_least(
        "Road: trapped more often", [c["trapped changed"] > c["trapped control"] for c in road], 0.95
    )
    yield at_least("Road: fewer survive", [c["survival changed"] < c["survival control"] for c in road], 0.85)
    yield Finding("Road: more than chance", f"{fmean(c['p'] < RARE for c in road):.1%}")
    for measure, sign in ((Measure.TRAPPED, -1), (Measure.SURVIVAL, 1)):
        worlds = (road, CONTROL), (culverts, CHANGED), (road, CHANGED)
        none, four, bare = (fmean(c[f"{measure} {label}"] for c in classes) for classes, label in worlds)
        told = f"{none:.1%}, {four:.1%}, {bare:.1%}"
        met = sign * none >= sign * four > sign * bare
        yield Finding(f"Mean {measure}: no road, four culverts, none", told, "culverts in between", met)
    alarms = fmean(c["p"] < RARE for c in tested(settings, {}, seeds))
    yield Finding("No change: more than chance", f"{alarms:.1%}", "at most 8%", alarms <= 0.08)


def means(
    settings: Settings, change: Json | None, seed: str, without: Without | None = None
) -> list[list[float]]:
    """For each population: the mean boldness of its first generation, and of its last young."""
    played = generations.played_by_bots(settings, change, seed, seed, *CLASS, without=without)
    return [
        [
            fmean(one["boldness"] for one in turtles)
            for turtles in (own["seasons"][0]["turtles"], own["young"])
        ]
        for own in played["populations"].values()
    ]


def selection(seeds: list[str]) -> Iterator[Finding]:
    calm, change = NATURAL_SELECTION
    hunted = with_change(calm, change)

    def changes(settings: Settings, without: Without | None = None) -> list[float]:
        return [last - first for seed in seeds for first, last in means(settings, None, seed, without)]

    yield at_least("With predators: shyer", [step < 0 for step in changes(hunted)], 0.90)
    yield at_least("Without predators: bolder", [step > 0 for step in changes(calm)], 0.78)
    split = [means(calm, change, seed) for seed in seeds]
    yield at_least("Two populations: the hunted one is shyer", [two[1] < one[1] for one, two in split], 0.95)
    for name, settings in (("with", hunted), ("without", calm)):
        steps = changes(settings, Without.INHERITANCE)
        error = SAMPLING_ERROR * stdev(steps) / sqrt(len(steps))
        what, told = f"No inheritance, {name} predators: change", f"{fmean(steps):+.3f} ± {error:.3f}"
        yield Finding(what, told, "within that of 0", abs(fmean(steps)) <= error)


def lab(seeds: list[str]) -> Iterator[Finding]:
    """The one figure here that depends on the machine. It includes starting the bots' process."""
    calm, change = NATURAL_SELECTION
    plans = (make_plan(settings, seeds[0], "lab") for settings in (calm, with_change(calm, change)))
    recipe = Descent(tuple((plan, (*BOLDNESS, *BOLDNESS[::2])) for plan in plans), None)
    command, began = [sys.executable, "-m", bots.__name__], perf_counter()
    lines = subprocess.check_output(command, input=json.dumps(recipe.to_json()), text=True).splitlines()
    seconds = perf_counter() - began
    what = f"20 generations, {len(lines) // 2} times over, for two populations of 14"
    yield Finding(what, f"{seconds:.1f} s", "under 5 s", seconds < 5)


def main() -> int:
    parts = {part.__name__: part for part in (roads, selection, lab)}
    parser = argparse.ArgumentParser(prog="python -m bench.lessons", description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--only", choices=parts)
    given = parser.parse_args()
    seeds, missed = [f"lesson-{number}" for number in range(1, max(given.seeds, 2) + 1)], False
    for name in [given.only] if given.only else parts:
        for finding in parts[name](seeds):
            print(finding, flush=True)
            missed |= not finding.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
