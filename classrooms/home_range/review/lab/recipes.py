"""What whole classes of bots play. Like `bots`, in whose process it runs, it loads no Django."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import Any

from classrooms.home_range.review import rows
from classrooms.home_range.review.rows import FIRST_OF_THE_LAST_YOUNG, Row
from games.contract import Json
from games.home_range import fair_test, generations, generator, histories, simulate, worlds
from games.home_range.game import dump_plan, load_plan
from games.home_range.generations import Parent, Without
from games.home_range.generator import Terrain
from games.home_range.plan import Plan, make_plan, seed_of_leg
from games.home_range.settings import Settings
from games.home_range.simulate import Entrant
from games.home_range.story import Story
from games.home_range.turtle import End, Traits, dealt_boldness
from games.home_range.worlds import CONTROL

CLASSES, CLASS_SIZE = 20, 28
BOT = "mixed"


@dataclass(frozen=True)
class ComputerClasses:
    """They play a whole lesson."""

    legs: tuple[Mapping[str, Plan], ...]
    """Each one's worlds, by label."""
    breeding: bool
    """The young take the seats, and each group keeps its world. Otherwise two groups swap."""
    classes: int = CLASSES

    @property
    def decks(self) -> int:
        """The lines that it writes."""
        return self.classes

    def to_json(self) -> Json:
        """Without the class's own decks, so it is the same for every class of an assignment."""
        legs = [
            {label: dump_plan(plan.varied(plan.settings, "lab")) for label, plan in leg.items()}
            for leg in self.legs
        ]
        return {"classes": self.classes, "legs": legs, "breeding": self.breeding}

    @classmethod
    def from_json(cls, data: Json) -> "ComputerClasses":
        legs = tuple({label: load_plan(plan) for label, plan in leg.items()} for leg in data["legs"])
        return cls(legs, data["breeding"], data["classes"])

    def lines(self) -> Iterator[Json]:
        for number in range(1, self.classes + 1):
            played = [row._replace(class_number=number) for row in self._play(number)]
            yield rows.to_json(_with_families(played) if self.breeding else played)

    def _play(self, number: int) -> Iterator[Row]:
        """The player in seat n has n + CLASS_SIZE in the next leg."""
        first = self.legs[0][CONTROL]
        seed = f"lab-{first.seed}-{number}"
        first = first.varied(first.settings, seed)
        players = simulate.class_of(first, CLASS_SIZE, BOT)
        boldness = {n: dealt_boldness(first.chance, n) for n in players}
        traits, group = {n: Traits(boldness[n]) for n in players}, dict.fromkeys(players, CONTROL)
        if len(self.legs[0]) > 1:
            deal = worlds.groups_by_boldness if self.breeding else worlds.groups_by_temperament
            group = deal(first.chance, boldness)
        for leg, plans in enumerate(self.legs, 1):
            before = (leg - 1) * CLASS_SIZE
            for label, plan in plans.items():
                plan = plan.varied(plan.settings, seed_of_leg(seed, leg))
                own = [n for n in players if group[n] == label]
                seats = {before + n: Entrant(players[n].bot, traits[n]) for n in own}
                played = histories.read(simulate.recorded(plan, seats))
                for seat, history in played.items():
                    losses = Story(history, True).losses
                    place: dict[str, Any] = {"turtle": seat, "world": label, "leg": leg}
                    yield Row.of(
                        history,
                        **place,
                        turtle_name=f"#{seat if self.breeding else seat - before}",
                        lives_lost_to_predators=sum(one.lives for one in losses if one.cause is End.PREDATOR),
                    )
                if self.breeding:
                    parents = [Parent(seat, one.boldness, one.last.eggs) for seat, one in played.items()]
                    young = generations.hatch(generations.nest(plan, label), parents, len(own))
                    traits.update(zip(own, young, strict=True))
            if len(plans) > 1 and not self.breeding:
                group = {n: worlds.other(label) for n, label in group.items()}
        for n, one in traits.items() if self.breeding else ():
            last = Row(turtle=FIRST_OF_THE_LAST_YOUNG + n, world=group[n], leg=len(self.legs) + 1)
            yield last._replace(boldness=one.boldness, parent=one.parent)


def _with_families(turtles: list[Row]) -> list[Row]:
    young, founders = Counter(row.parent for row in turtles), dict[int, int]()
    for row in turtles:
        founders[row.turtle] = founders.get(row.parent or 0, row.turtle)
    laid = {(row.leg, row.world) for row in turtles if row.eggs}
    return [
        row._replace(
            founder=founders[row.turtle],
            young=young[row.turtle] if row.played else None,
            population_laid=(row.leg, row.world) in laid,
        )
        for row in turtles
    ]


REHEARSALS = 100


@dataclass(frozen=True)
class Rehearsals:
    """They try out a fair test."""

    control: Settings
    changed: Settings
    class_size: int
    terrain: Terrain | None = None
    """Without it each class has a landscape of its own, so that the answer serves every teacher."""

    @property
    def decks(self) -> int:
        """The lines that it writes."""
        return REHEARSALS

    def to_json(self) -> Json:
        return {
            "control": self.control.to_json(),
            "changed": self.changed.to_json(),
            "class_size": self.class_size,
            **({"terrain": self.terrain.to_json()} if self.terrain else {"generator": generator.VERSION}),
        }

    @classmethod
    def from_json(cls, data: Json) -> "Rehearsals":
        control, changed = Settings.from_json(data["control"]), Settings.from_json(data["changed"])
        terrain = Terrain.from_json(data["terrain"]) if "terrain" in data else None
        return cls(control, changed, data["class_size"], terrain)

    def lines(self) -> Iterator[Json]:
        for seed in (f"rehearsal-{number}" for number in range(1, REHEARSALS + 1)):
            plan = make_plan(self.control, seed, seed, self.terrain)
            yield {"gap": fair_test.rehearsed(plan, self.changed, self.class_size, BOT).finding.gap or 0}


FURTHER, RUNS = 20, 5


@dataclass(frozen=True)
class Descent:
    """They carry populations on."""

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
