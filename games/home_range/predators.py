"""Badgers and foxes: whom they strike, and how they wander."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from games.chance import Chance
from games.contract import Role
from games.home_range.grid import Direction, Square, neighbours, towards
from games.home_range.landscape import Habitat, Landscape
from games.home_range.turtle import End, Temperament, Turtle

DIRECTIONS = {1: Direction.NORTH, 2: Direction.EAST, 3: Direction.SOUTH, 4: Direction.WEST}
WINNING_ROLL = 4


class Species(StrEnum):
    BADGER = "badger"
    FOX = "fox"


class Result(StrEnum):
    SHELL = "shell"
    FOUGHT_OFF = "fought_off"
    HURT = "hurt"


@dataclass(frozen=True)
class Predator:
    kind: Species
    number: int
    """Its place among its own kind. Its dice hang on this, so another predator never changes its path."""
    at: Square

    @property
    def zone(self) -> tuple[Square, ...]:
        return (self.at, *neighbours(self.at))


@dataclass(frozen=True)
class Attack:
    predator: int
    seat: int
    roll: int | None
    result: Result


@dataclass(frozen=True)
class Wander:
    rolls: tuple[int, ...]
    path: tuple[Square, ...]
    """Where it stood, and then its square after each roll."""


def prey(predator: Predator, turtles: Iterable[Turtle], land: Landscape) -> list[Turtle]:
    """The turtles that this predator could attack: in its zone, out of a refuge, and no hatchlings."""
    zone = predator.zone
    return [
        turtle
        for turtle in turtles
        if turtle.in_play
        and turtle.at in zone
        and not land.offers(turtle.square, Habitat.REFUGE)
        and turtle.role is not Role.HATCHLING
    ]


def targets(predator: Predator, within_reach: list[Turtle], chance: Chance, round: int) -> list[Turtle]:
    """The boldest turtle of the class and the boldest other one, so that neither shields the other."""

    def boldest(turtle: Turtle) -> tuple[int, int]:
        return turtle.boldness, chance.number("tie", round, predator.kind, predator.number, turtle.seat)

    groups = ([t for t in within_reach if t.is_of_the_class is ours] for ours in (True, False))
    return [max(group, key=boldest) for group in groups if group]


def strike(
    predator: Predator, turtle: Turtle, deadly: bool, chance: Chance, round: int
) -> tuple[Turtle, int | None, Result]:
    if turtle.temperament is Temperament.SHY and not turtle.shell_used:
        return replace(turtle, shell_used=True), None, Result.SHELL
    roll = None
    if turtle.temperament is Temperament.AGGRESSIVE:
        roll = chance.die("fight", round, predator.kind, predator.number, turtle.seat)
        if roll >= WINNING_ROLL:
            return replace(turtle, injured=True), roll, Result.FOUGHT_OFF
    hurt = turtle.ended(End.PREDATOR) if deadly else turtle.losing_a_life(End.PREDATOR)
    return hurt, roll, Result.HURT


def wander(predator: Predator, land: Landscape, chance: Chance, round: int) -> Wander:
    """One roll for a badger and two for a fox. Roads don't stop it; rocks and the edge do."""
    throws = 2 if predator.kind is Species.FOX else 1
    rolls = tuple(chance.die("wander", round, predator.kind, predator.number, n) for n in range(throws))
    path = [predator.at]
    for roll in rolls:
        to = towards(path[-1], DIRECTIONS[roll]) if roll in DIRECTIONS else None
        path.append(to if to and land.is_tile(to) else path[-1])
    return Wander(rolls, tuple(path))
