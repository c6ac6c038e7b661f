"""Bots carry populations on. Like `bots`, in whose process it runs, it loads no Django."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from games.contract import Json
from games.home_range import generations
from games.home_range.game import dump_plan, load_plan
from games.home_range.generations import Without
from games.home_range.plan import Plan

FURTHER, RUNS = 20, 5
BOT = "mixed"


@dataclass(frozen=True)
class Descent:
    populations: tuple[tuple[Plan, tuple[int, ...]], ...]
    """Each one's world, and its turtles' boldness."""
    without: Without | None

    @property
    def decks(self) -> int:
        """The lines that it writes."""
        return RUNS * len(self.populations)

    def to_json(self) -> Json:
        """Without the class's own deck."""
        own = [
            [dump_plan(plan.varied(plan.settings, "lab")), list(turtles)]
            for plan, turtles in self.populations
        ]
        return {"populations": own, "without": self.without and self.without.value}

    @classmethod
    def from_json(cls, data: Json) -> "Descent":
        populations = tuple((load_plan(plan), tuple(turtles)) for plan, turtles in data["populations"])
        return cls(populations, Without(data["without"]) if data["without"] else None)

    def lines(self) -> Iterator[Json]:
        for run in range(RUNS):
            for number, (plan, turtles) in enumerate(self.populations):
                own = plan.varied(plan.settings, f"lab-{run}-{number}")
                lived = islice(generations.carried_on(own, turtles, BOT, self.without), FURTHER + 1)
                yield {"population": number, "means": [fmean(boldness) for boldness in lived]}
