"""Whether the lessons and the ready-made tests teach what is true. It exits with 1 if a target is missed.

Run as `python -m bench.lessons`. Each seed is one class of `mixed` bots on a landscape of its own.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import sqrt
from statistics import covariance, fmean, stdev
from time import perf_counter

from bench import balance
from bench.balance import SAMPLING_ERROR, Finding
from classrooms.home_range.review import chances
from classrooms.home_range.review.lab import bots
from classrooms.home_range.review.lab.recipes import Descent
from games.chance import Chance
from games.contract import Json
from games.home_range import fair_test, generations, generator, histories, simulate
from games.home_range.fair_test import Measure, Rehearsal
from games.home_range.generations import Without
from games.home_range.histories import History
from games.home_range.landscape import HABITATS, Culvert
from games.home_range.movement import Kind, safe_moves, searches
from games.home_range.plan import make_plan
from games.home_range.presets import LESSON_SETTINGS, NATURAL_SELECTION, READY_MADE, RESCUE, ROAD_TEST
from games.home_range.rescue import FIELD_TESTS, Brief, Proposal
from games.home_range.settings import Settings
from games.home_range.story import Story
from games.home_range.suggestion import suggest
from games.home_range.turtle import BOLDNESS, End, Temperament
from games.home_range.worlds import CHANGED, CONTROL, LABELS, with_change

BOT = "mixed"
FULL, SMALL = 28, 15
"""The targets are for a full class."""
LANDSCAPES = 100
"""At most, for the rescue."""


@dataclass(frozen=True)
class Classes:
    seeds: tuple[str, ...]
    size: int
    searching: bool | None
    """None leaves each lesson as it is."""

    def settings(self, lesson: str) -> Settings:
        own = LESSON_SETTINGS[lesson]
        return own if self.searching is None else replace(own, searching=self.searching)

    def seasons(self, settings: Settings) -> list[list[History]]:
        records = (simulate.simulate(settings, seed, seed, self.size, BOT) for seed in self.seeds)
        return [list(histories.read(record).values()) for record in records]

    def tests(self, settings: Settings, change: Json) -> Iterator[Rehearsal]:
        changed = with_change(settings, change)
        for seed in self.seeds:
            yield fair_test.rehearsed(make_plan(settings, seed, seed), changed, self.size, BOT)


def at_least(what: str, happened: Sequence[bool], share: float) -> Finding:
    return Finding(what, f"{fmean(happened):.1%}", f"at least {share:.0%}", fmean(happened) >= share)


def had_a_choice(turtles: Iterable[History]) -> Iterator[bool]:
    """For each move: whether there was another, crossings aside. A bot that could dash has dashed."""
    for one in turtles:
        for step in (step for step in one.steps if step.kind):
            where = step.land, step.before.at, one.course.deck[step.round - 1]
            could_search = one.course.settings.searching and bool(searches(*where, step.before.lives))
            yield len(safe_moves(*where)) > 1 or step.kind is Kind.DASH or could_search


def choices(lesson: str, moves: Iterable[bool]) -> Finding:
    return Finding(f"{lesson}: moves that are a choice", f"{fmean(moves):.1%}")


def careful(lesson: str, settings: Settings, classes: Classes) -> Finding:
    survival = fmean(balance.classes(settings, classes.seeds, size=classes.size).survival)
    return Finding(f"{lesson}: careful bots that survive", f"{survival:.1f}%", "40–85%", 40 <= survival <= 85)


def build(classes: Classes) -> Iterator[Finding]:
    settings = classes.settings("build")
    played = classes.seasons(settings)
    trends = [
        covariance([chances.mixing(one.land) for one in own], [one.calls_survived for one in own])
        for own in played
    ]
    yield at_least("Build: better mixed ranges lasted longer", [trend > 0 for trend in trends], 0.90)
    yield careful("Build", settings, classes)
    yield choices("Build", had_a_choice(one for own in played for one in own))


def predators(classes: Classes) -> Iterator[Finding]:
    def lives_lost(own: list[History], temperament: Temperament) -> float:
        stories = (Story(one, True) for one in own if one.temperament is temperament)
        return fmean(sum(loss.lives for loss in one.losses if loss.cause is End.PREDATOR) for one in stories)

    settings = classes.settings("predators")
    played = classes.seasons(settings)
    bolder = [lives_lost(own, Temperament.BOLD) > lives_lost(own, Temperament.SHY) for own in played]
    yield at_least("Predators: the bold lost more lives to them than the shy", bolder, 0.90)
    enough = [sum(one.attacks for one in own) >= 8 for own in played]
    yield at_least("Predators: 8 attacks or more", enough, 0.90)
    yield careful("Predators", settings, classes)
    yield choices("Predators", had_a_choice(one for own in played for one in own))


def measures(played: Rehearsal) -> dict[tuple[Measure, str], float]:
    found: dict[tuple[Measure, str], float] = {}
    for label in LABELS:
        seats = [int(turtle["id"][1:]) for half in played.halves for turtle in half[label]["turtles"]]
        turtles = [played.turtles[seat] for seat in seats]
        found |= {(measure, label): measure.of(turtles).value or 0 for measure in Measure}
    return found


def roads(classes: Classes) -> Iterator[Finding]:
    settings, change = classes.settings("road"), ROAD_TEST[1]
    road, rare, moves = [], [], list[bool]()
    for played in classes.tests(settings, change):
        road.append(measures(played))
        rare.append(played.finding.is_more_than_chance)
        moves += had_a_choice(played.turtles.values())
    trapped, survival = Measure.TRAPPED, Measure.SURVIVAL
    yield at_least(
        "Road: trapped more often", [c[trapped, CHANGED] > c[trapped, CONTROL] for c in road], 0.95
    )
    yield at_least("Road: fewer survive", [c[survival, CHANGED] < c[survival, CONTROL] for c in road], 0.85)
    yield Finding("Road: more than chance", f"{fmean(rare):.1%}")
    yield choices("Road", moves)
    culverts = list(map(measures, classes.tests(settings, {**change, "culverts": 4})))
    for measure, sign in ((trapped, -1), (survival, 1)):
        worlds = (road, CONTROL), (culverts, CHANGED), (road, CHANGED)
        none, four, bare = (fmean(c[measure, label] for c in own) for own, label in worlds)
        told = f"{none:.1%}, {four:.1%}, {bare:.1%}"
        met = sign * none >= sign * four > sign * bare
        yield Finding(f"Mean {measure}: no road, four culverts, none", told, "culverts in between", met)
    alarms = fmean(played.finding.is_more_than_chance for played in classes.tests(settings, {}))
    yield Finding("No change: more than chance", f"{alarms:.1%}", "at most 8%", alarms <= 0.08)


def means(population: Json) -> list[float]:
    """The mean boldness of its first generation, and of its last young."""
    ends = population["seasons"][0]["turtles"], population["young"]
    return [fmean(one["boldness"] for one in turtles) for turtles in ends]


def selection(classes: Classes) -> Iterator[Finding]:
    calm, change = classes.settings("generations"), NATURAL_SELECTION[1]
    hunted = with_change(calm, change)

    def bred(settings: Settings, change: Json | None, without: Without | None = None) -> Iterator[Json]:
        for seed in classes.seeds:
            played = generations.played_by_bots(
                settings, change, seed, seed, classes.size, BOT, without=without
            )
            yield played["populations"]

    def changes(settings: Settings, without: Without | None = None) -> list[float]:
        return [
            last - first for first, last in (means(one[CONTROL]) for one in bred(settings, None, without))
        ]

    shyer, moves = [], list[bool]()
    for both in bred(calm, change):
        shyer.append(means(both[CHANGED])[1] < means(both[CONTROL])[1])
        records = (record for own in both.values() for record in own["seasons"])
        moves += had_a_choice(one for record in records for one in histories.read(record).values())
    yield at_least("Two populations: the hunted one is shyer", shyer, 0.95)
    yield choices("Generations", moves)
    yield at_least("With predators: shyer", [step < 0 for step in changes(hunted)], 0.90)
    yield at_least("Without predators: bolder", [step > 0 for step in changes(calm)], 0.78)
    for name, settings in (("with", hunted), ("without", calm)):
        steps = changes(settings, Without.INHERITANCE)
        error = SAMPLING_ERROR * stdev(steps) / sqrt(len(steps))
        what, told = f"No inheritance, {name} predators: change", f"{fmean(steps):+.3f} ± {error:.3f}"
        yield Finding(what, told, "within that of 0", abs(fmean(steps)) <= error)


def ready(classes: Classes) -> Iterator[Finding]:
    for key, test in READY_MADE.items():
        gaps = [played.finding.gap or 0 for played in classes.tests(test.settings, test.change)]
        right = [gap > 0 if test.raises else gap < 0 for gap in gaps]
        yield at_least(f"Ready-made `{key}`: the right way", right, 0.90)


def at_random(brief: Brief, chance: Chance) -> Proposal:
    """The whole budget, drawn evenly from the places for a culvert and the tiles."""
    places: list[Culvert | str] = [*brief.sites, *brief.land.tiles]
    drawn = chance.shuffled(places, "places")[: brief.budget]
    plantings = [
        (at, chance.pick([letter for letter in HABITATS if letter != brief.land.squares[at]], "habitat", at))
        for at in drawn
        if isinstance(at, str)
    ]
    return brief.proposal([site for site in drawn if isinstance(site, tuple)], plantings)


def rescue(classes: Classes) -> Iterator[Finding]:
    """Each rival is at its strongest: the best of all sets of culverts, and of a team's tests at random."""
    settings = RESCUE if classes.searching is None else replace(RESCUE, searching=classes.searching)
    scores, findings = [], []
    for seed in classes.seeds[:LANDSCAPES]:
        plan = make_plan(settings, seed, seed)
        brief = Brief.on(generator.generate(seed), settings)
        strong = suggest(brief)
        findings.append(fair_test.rehearsed(plan, strong.carried_out(plan), classes.size, BOT).finding)
        if classes.size == FULL:
            sets = (one for size in range(brief.budget) for one in combinations(brief.sites, size + 1))
            dug = max(brief.proposal(one).score.total for one in sets)
            luck = max(at_random(brief, Chance(f"{seed}/{n}")).score.total for n in range(FIELD_TESTS))
            scores.append((strong.score.total, brief.before_the_road.total, dug, luck, brief.unrescued.total))
    if scores:
        means = ", ".join(f"{fmean(column):.1f}" for column in zip(*scores, strict=True))
        yield Finding("Rescue: mean score of the suggestion, no road, culverts, random, the road", means)
        yield at_least("Rescue: beats the land before the road", [s[0] > s[1] for s in scores], 0.90)
        yield at_least("Rescue: beats culverts alone and random", [s[0] > max(s[2:4]) for s in scores], 0.95)
    gained = [(one.gap or 0) < 0 for one in findings]
    yield at_least("Rescue: trapped less often", gained, 0.90)
    clear = [gain and one.is_more_than_chance for gain, one in zip(gained, findings, strict=True)]
    yield Finding("Rescue: less often, and more than chance", f"{fmean(clear):.1%}")


def lab(classes: Classes) -> Iterator[Finding]:
    """The one figure here that depends on the machine. It includes starting the bots' process."""
    calm, change = classes.settings("generations"), NATURAL_SELECTION[1]
    plans = (make_plan(settings, classes.seeds[0], "lab") for settings in (calm, with_change(calm, change)))
    recipe = Descent(tuple((plan, (*BOLDNESS, *BOLDNESS[::2])) for plan in plans), None)
    command, began = [sys.executable, "-m", bots.__name__], perf_counter()
    lines = subprocess.check_output(command, input=json.dumps(recipe.to_json()), text=True).splitlines()
    seconds = perf_counter() - began
    what = f"20 generations, {len(lines) // 2} times over, for two populations of 14"
    yield Finding(what, f"{seconds:.1f} s", "under 5 s", seconds < 5)


def main() -> int:
    parts = {part.__name__: part for part in (build, roads, predators, selection, ready, rescue, lab)}
    parser = argparse.ArgumentParser(prog="python -m bench.lessons", description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--only", choices=parts, nargs="+", default=list(parts))
    parser.add_argument("--sizes", type=int, choices=(FULL, SMALL), nargs="+", default=(FULL, SMALL))
    parser.add_argument(
        "--searching", action=argparse.BooleanOptionalAction, help="in every lesson, or in none"
    )
    given = parser.parse_args()
    seeds, missed = tuple(f"lesson-{number}" for number in range(1, max(given.seeds, 2) + 1)), False
    for size in given.sizes:
        print(f"\n| Classes of {size} | Measured | Target | |\n|---|---|---|---|")
        for name in (name for name in given.only if size == FULL or name != "lab"):
            for finding in parts[name](Classes(seeds, size, given.searching)):
                print(finding if size == FULL else Finding(finding.what, finding.measured), flush=True)
                missed |= size == FULL and not finding.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
