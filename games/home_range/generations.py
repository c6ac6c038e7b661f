"""Generations: who has young, what they inherit, and bots that carry a population on."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import accumulate, count
from typing import NamedTuple

from games.chance import Chance, Key
from games.contract import Json, Role
from games.home_range import simulate, worlds
from games.home_range.plan import Plan, make_plan, seed_of_leg
from games.home_range.settings import Settings
from games.home_range.simulate import Entrant
from games.home_range.state import State
from games.home_range.turtle import BOLDNESS, Traits, dealt_boldness, turtle_id
from games.home_range.worlds import CHANGED, CONTROL

GENERATIONS, USUAL = range(2, 7), 4
MIDDLE = 5
ALONE = 15
"""Turtles in the population of someone who plays alone: half a class, as each of two populations is."""


class Without(StrEnum):
    VARIATION = "variation"
    INHERITANCE = "inheritance"
    SELECTION = "selection"


class Parent(NamedTuple):
    seat: int
    boldness: int
    eggs: int


def nest(plan: Plan, label: str) -> Chance:
    """The dice for the young of one world. It shares its deck with the other, and not these."""
    return plan.chance.apart("young", label or CONTROL)


def hatch(
    chance: Chance, parents: Sequence[Parent], count: int, without: Without | None = None
) -> list[Traits]:
    """The young, in the order in which they go to the students."""
    if without is Without.SELECTION:
        chosen = [chance.pick(parents, "any parent", number) for number in range(count)]
    else:
        chosen = _by_their_eggs(chance, parents, count)
    young = [_young(chance, parent, number, without) for number, parent in enumerate(chosen)]
    return chance.shuffled(young, "to the students")


def one_more(chance: Chance, parents: Sequence[Parent], key: Key) -> Traits:
    """For someone who was not there at the hatching. It takes no other's place."""
    return hatch(chance.apart("one more", key), parents, 1)[0]


def _by_their_eggs(chance: Chance, parents: Sequence[Parent], count: int) -> list[Parent]:
    """Systematic sampling: evenly spaced marks on the row of all eggs give each its share, within one."""
    row = chance.shuffled(parents, "row")
    laid = any(parent.eggs for parent in row)
    ends = list(accumulate(count * (parent.eggs if laid else 1) for parent in row))
    space = ends[-1] // max(count, 1)
    first = chance.below(max(space, 1), "first mark")
    return [row[bisect_right(ends, first + mark * space)] for mark in range(count)]


def _young(chance: Chance, parent: Parent, number: int, without: Without | None) -> Traits:
    if without is Without.INHERITANCE:
        return Traits(dealt_boldness(chance, number + 1), parent.seat)
    step = 0 if without is Without.VARIATION else {1: -1, 6: 1}.get(chance.die("young", number), 0)
    return Traits(min(max(parent.boldness + step, BOLDNESS[0]), BOLDNESS[-1]), parent.seat)


def population(state: State) -> list[Parent]:
    """The class's turtles, or in a rehearsal the computer's. One that never settled is not among them."""
    turtles = [t for t in state.turtles.values() if t.start or (t.end is None and state.round == 0)]
    found = [t for t in turtles if t.is_of_the_class] or [t for t in turtles if t.role is Role.COMPUTER]
    return [Parent(turtle.seat, turtle.boldness, turtle.eggs) for turtle in found]


def young_alone(state: State, label: str, seat: int) -> list[Traits]:
    """The next generation of whoever played that seat alone. The first is theirs, the rest the computer's.

    Each player has dice of their own, or a whole class at home would share one's luck.
    """
    parents = population(state)
    return hatch(nest(state.plan, label).apart("alone", seat), parents, ALONE) if parents else []


def _parents_in(record: Json) -> list[Parent]:
    last = record["rounds"][-1]["turtles"]
    return [
        Parent(int(turtle["id"][1:]), turtle["boldness"], last[turtle["id"]]["eggs"])
        for turtle in record["turtles"]
    ]


def played_by_bots(
    settings: Settings,
    change: Json | None,
    seed: str,
    play_seed: str,
    turtles: int,
    bot: str,
    generations: int = USUAL,
    without: Without | None = None,
) -> Json:
    """What `turtles generations` prints. The student in seat n has n + turtles in the next generation."""
    first = make_plan(settings, seed, play_seed)
    students = simulate.class_of(first, turtles, bot)
    boldness = {
        n: MIDDLE if without is Without.VARIATION else dealt_boldness(first.chance, n) for n in students
    }
    each, group = {CONTROL: settings}, dict.fromkeys(students, CONTROL)
    if change is not None:
        each[CHANGED], group = (
            worlds.with_change(settings, change),
            worlds.groups_by_boldness(first.chance, boldness),
        )
    populations = {}
    for label, rules in each.items():
        own = [seat for seat in students if group[seat] == label]
        young, seasons = [Traits(boldness[seat]) for seat in own], []
        for generation in range(generations):
            plan = first.varied(rules, seed_of_leg(play_seed, generation + 1))
            seats = {
                n + generation * turtles: Entrant(students[n].bot, t) for n, t in zip(own, young, strict=True)
            }
            seasons.append(simulate.recorded(plan, seats))
            young = hatch(nest(plan, label), _parents_in(seasons[-1]), len(own), without) if own else []
        last = [{"parent": turtle_id(one.parent or 0), "boldness": one.boldness} for one in young]
        populations[label] = {"seasons": seasons, "young": last}
    return {"populations": populations}


def carried_on(plan: Plan, boldness: Sequence[int], bot: str, without: Without | None) -> Iterator[list[int]]:
    """A population as it begins, and then after each generation, for ever. Each has a deck of its own."""
    now = [MIDDLE if without is Without.VARIATION else one for one in boldness]
    students = simulate.class_of(plan, len(now), bot)
    for generation in count(1):
        yield now
        season = plan.varied(plan.settings, seed_of_leg(plan.play_seed, generation))
        seats = {seat: Entrant(one.bot, Traits(now[seat - 1])) for seat, one in students.items()}
        parents = population(simulate.played(season, seats))
        now = [one.boldness for one in hatch(nest(season, ""), parents, len(now), without)]
