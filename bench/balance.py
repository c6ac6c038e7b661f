"""Measures Home Range against its balance targets, and exits with 1 if one is missed.

Run as `python -m bench.balance`. Each seed gives one landscape, one deck and one class of bots.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from math import sqrt
from statistics import fmean, median, stdev

from games.home_range import simulate
from games.home_range.generator import generate
from games.home_range.landscape import Landscape
from games.home_range.odds import starting_odds
from games.home_range.plan import make_plan
from games.home_range.presets import PRESETS
from games.home_range.settings import Event, Settings
from games.home_range.turtle import End

CLASS_SIZE, SMALL_CLASS = 30, 10
SAMPLING_ERROR = 2
"""In standard errors. A class shares its deck, so the seed is the unit, not the turtle."""
DEFAULTS = Settings()

Seeds = tuple[str, ...]


@dataclass(frozen=True)
class Finding:
    what: str
    measured: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        verdict = "" if not self.target else "met" if self.met else "MISSED"
        return f"| {self.what} | {self.measured} | {self.target} | {verdict} |"


@dataclass(frozen=True)
class Classes:
    """Each seed's mean over its class."""

    survival: list[float]
    """In per cent."""
    eggs: list[float]


@dataclass(frozen=True)
class Difference:
    mean: float
    error: float

    @classmethod
    def between(cls, after: list[float], before: list[float]) -> "Difference":
        """Paired by seed."""
        gaps = [one - other for one, other in zip(after, before, strict=True)]
        return cls(fmean(gaps), SAMPLING_ERROR * stdev(gaps) / sqrt(len(gaps)))

    def __str__(self) -> str:
        return f"{self.mean:+.2f} ± {self.error:.2f}"


@cache
def classes(settings: Settings, seeds: Seeds, bot: str = "careful", size: int = CLASS_SIZE) -> Classes:
    survival, eggs = [], []
    for seed in seeds:
        turtles = simulate.play(make_plan(settings, seed, seed), size, bot).turtles.values()
        survival.append(100 * fmean(turtle.end is End.SURVIVED for turtle in turtles))
        eggs.append(fmean(turtle.eggs for turtle in turtles))
    return Classes(survival, eggs)


def landscapes(seeds: Seeds) -> Iterator[Finding]:
    odds = [starting_odds(Landscape(generate(seed).rows), DEFAULTS.calls, DEFAULTS.lives) for seed in seeds]
    best, worst = (median(pick(starts.values()) for starts in odds) for pick in (max, min))
    yield Finding("Median odds from the best start", f"{best:.3f}", "at least 0.80", best >= 0.80)
    yield Finding("Median odds from the worst start", f"{worst:.3f}", "at most 0.15", worst <= 0.15)
    yield Finding("Best start on the poorest landscape", f"{min(max(s.values()) for s in odds):.3f}")
    random = fmean(classes(DEFAULTS, seeds, "random").survival)
    yield Finding("Random bots that survive", f"{random:.1f}%", "20–45%", 20 <= random <= 45)


def roads(seeds: Seeds) -> Iterator[Finding]:
    none, road, mended = (
        fmean(classes(settings, seeds).survival)
        for settings in (DEFAULTS, Settings(road=True, culverts=0), Settings(road=True, culverts=4))
    )
    cost, won_back = none - road, mended - road
    yield Finding(
        "Careful bots that survive: no road, road, 4 culverts", f"{none:.1f}%, {road:.1f}%, {mended:.1f}%"
    )
    yield Finding("Cost of a road without culverts", f"{cost:.1f} points", "at least 5", cost >= 5)
    yield Finding("Won back by 4 culverts", f"{won_back:.1f} points", "half the cost", won_back >= cost / 2)


def events(seeds: Seeds) -> Iterator[Finding]:
    for event in Event:
        without = Settings(road=event is Event.UNDERPASS)
        before, after = classes(without, seeds), classes(replace(without, events=(event,)), seeds)
        survival = Difference.between(after.survival, before.survival)
        eggs = Difference.between(after.eggs, before.eggs)
        wrong_way = -1 if event.good else 1
        yield Finding(
            f"`{event}`",
            f"{survival} points, {eggs} eggs",
            "lowers neither" if event.good else "raises neither",
            all(wrong_way * change.mean <= change.error for change in (survival, eggs)),
        )


def presets(seeds: Seeds) -> Iterator[Finding]:
    for name, settings in PRESETS.items():
        careful, random = (fmean(classes(settings, seeds, bot).survival) for bot in ("careful", "random"))
        yield Finding(
            f"`{name}`",
            f"{careful:.1f}% careful, {random:.1f}% random; events on: {len(settings.events)}",
            "40–85% careful; at most 3 events",
            40 <= careful <= 85 and len(settings.events) <= 3,
        )
    small = fmean(classes(PRESETS["predators"], seeds, size=SMALL_CLASS).survival)
    yield Finding(f"`predators` in a class of {SMALL_CLASS}", f"{small:.1f}% careful")
    records = (simulate.simulate(PRESETS["predators"], seed, seed, CLASS_SIZE, "careful") for seed in seeds)
    attacks = [sum(len(round["attacks"]) for round in record["rounds"]) for record in records]
    mean, enough = fmean(attacks), 100 * fmean(count >= 8 for count in attacks)
    yield Finding(
        f"Attacks on a class of {CLASS_SIZE} in `predators`",
        f"mean {mean:.1f}; 8 or more in {enough:.1f}% of seasons",
        "at least 8, in 9 seasons of 10",
        enough >= 90,
    )


PARTS: dict[str, Callable[[Seeds], Iterator[Finding]]] = {
    part.__name__: part for part in (landscapes, roads, events, presets)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=500, help="how many seeds (default: 500)")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=list(PARTS))
    options = parser.parse_args()
    if options.seeds < 2:
        parser.error("--seeds must be at least 2")
    seeds = tuple(f"balance-{number}" for number in range(1, options.seeds + 1))
    print("| What | Measured | Target | |\n|---|---|---|---|")
    missed = False
    for part in options.only:
        for finding in PARTS[part](seeds):
            print(finding, flush=True)
            missed |= not finding.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
