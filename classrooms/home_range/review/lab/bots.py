"""The process in which bots play. It reads a recipe and writes a line for each deck, and loads no Django.

Threads share one interpreter lock with the live loop, so this is a process, and of the lowest priority.
If the server dies, the next line has no reader, and that ends this too.
"""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from math import ceil

from classrooms.home_range.review.lab.recipes import ComputerClasses, Descent, Rehearsals
from games.chance import Chance, Key
from games.contract import Json, Phase, Role
from games.home_range import bots, round, settling
from games.home_range.generator import Terrain
from games.home_range.plan import Plan, make_plan
from games.home_range.settings import Settings
from games.home_range.state import new_state
from games.home_range.turtle import Turtle

BOT = "careful"
BOTS = 1000
LARGEST_CLASS = 50
"""Larger classes would leave fewer than 20 decks, too few for an interval."""
BOTS_PER_DECK = 10
"""Classes smaller than this take a deck together, as self-paced players do."""


@dataclass(frozen=True)
class Recipe:
    seed: str
    settings: Settings
    class_size: int
    terrain: Terrain | None = None
    """As it was stored. Without it, the one that the seed gives today."""

    @property
    def classes_per_deck(self) -> int:
        return max(1, BOTS_PER_DECK // self.class_size)

    @property
    def decks(self) -> int:
        return ceil(BOTS / (self.classes_per_deck * self.class_size))

    def to_json(self) -> Json:
        stored = {"seed": self.seed, "settings": self.settings.to_json(), "class_size": self.class_size}
        return {**stored, "terrain": self.terrain.to_json()} if self.terrain else stored

    @classmethod
    def from_json(cls, data: Json) -> "Recipe":
        terrain = Terrain.from_json(data["terrain"]) if "terrain" in data else None
        return cls(data["seed"], Settings.from_json(data["settings"]), data["class_size"], terrain)


class _Remembered(Chance):
    """Classes on one deck meet the same predators and events, whose dice need throwing only once."""

    @cache  # noqa: B019 (it is emptied after each deck)
    def number(self, *key: Key) -> int:
        return super().number(*key)


class _SharedPlan(Plan):
    @cached_property
    def chance(self) -> Chance:
        return _Remembered(self.play_seed)


def tallies(recipe: Recipe) -> Iterator[dict[str, int]]:
    """For each deck: its turtles, their eggs, and how many met each end.

    Every version gets the same decks and dice, and none of them is a class's own.
    """
    size, settings = recipe.class_size, recipe.settings
    seats = range(1, recipe.classes_per_deck * size + 1)
    # Turtles meet only in a predator's choice. Without one, classes can play as one with the same result.
    together = size if settings.badgers or settings.foxes else len(seats)
    classes = [seats[first : first + together] for first in range(0, len(seats), together)]
    for deck in range(recipe.decks):
        plan = make_plan(settings, recipe.seed, f"lab-{deck}", recipe.terrain)
        if len(classes) > 2:
            plan = _SharedPlan(**{name: getattr(plan, name) for name in plan.__dataclass_fields__})
        turtles = [t for first in range(0, len(classes), 2) for t in play(plan, *classes[first : first + 2])]
        _Remembered.number.cache_clear()
        ends = Counter(str(turtle.end) for turtle in turtles)
        yield {"turtles": len(turtles), "eggs": sum(turtle.eggs for turtle in turtles), **ends}


def play(plan: Plan, one_class: range, another: range = range(0)) -> list[Turtle]:
    """As `simulate.play`, but in any seats, and only for as long as a turtle is in play.

    A predator picks among scored and unscored turtles separately, so two classes can share one playing.
    """
    state = new_state(plan)
    seats = dict.fromkeys(one_class, Role.STUDENT) | dict.fromkeys(another, Role.COMPUTER)
    state = state.with_turtles(*(settling.new_turtle(state, seat, role) for seat, role in seats.items()))
    starts = {seat: bots.choose(BOT, state, seat) for seat in seats}
    state = state.with_turtles(*(settling.settle(state, state.turtles[seat], starts[seat]) for seat in seats))
    while state.phase is not Phase.OVER and state.in_play:
        state = round.open_next(state)
        state = round.resolve(state, bots.moves(BOT, state))
    return list(state.turtles.values())


def recipe_in(data: Json) -> Recipe | Descent | ComputerClasses | Rehearsals:
    if "control" in data:
        return Rehearsals.from_json(data)
    if "legs" in data:
        return ComputerClasses.from_json(data)
    return Descent.from_json(data) if "populations" in data else Recipe.from_json(data)


def main() -> None:
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    try:
        recipe = recipe_in(json.load(sys.stdin))
        for tally in tallies(recipe) if isinstance(recipe, Recipe) else recipe.lines():
            print(json.dumps(tally), flush=True)
    except (OSError, KeyboardInterrupt):
        # The server has gone. An ordinary exit would try to write to it once more.
        os._exit(1)


if __name__ == "__main__":
    main()
