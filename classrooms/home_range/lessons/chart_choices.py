"""What a student's own chart can measure, and group by. Stored charts hold these names for good."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from classrooms.common.text import Text
from classrooms.home_range.review.rows import Row
from games.home_range.turtle import BOLDNESS


@dataclass(frozen=True)
class Quantity:
    label: Text
    column: str
    """Of the students' file. Where that lacks it, it makes no difference, and is not offered."""
    of: Callable[[Row], float | None]
    """None if the turtle has no such figure."""
    out_of: Callable[[Row], int] | None = None
    """Makes it a rate in 100. A group's is its parts over its wholes, as in a fair test."""
    places: int = 1
    """Of a mean."""
    own_places: int = 0
    span: tuple[int, int] = (0, 1)
    """Its axis reaches at least this far."""
    levels: tuple[Text, Text] | None = None
    """The words for 0 and 1, if it is nothing else."""


def _count(label: Text, column: str) -> Quantity:
    return Quantity(label, column, lambda row: getattr(row, column) if row.played else None)


MEASURES = {
    "trapped": Quantity(
        _("Trapped, in 100 calls"),
        "times_trapped",
        lambda row: row.times_trapped if row.moves else None,
        lambda row: row.moves,
        places=0,
        span=(0, 10),
    ),
    "calls_survived": _count(_("Calls survived"), "calls_survived"),
    "survived": Quantity(
        _("Survival"),
        "outcome",
        lambda row: int(row.survived) if row.judged else None,
        places=2,
        levels=(_("Died"), _("Survived")),
    ),
    "eggs": _count(_("Eggs laid"), "eggs"),
    "lives_lost_to_predators": _count(_("Lives lost to predators"), "lives_lost_to_predators"),
    "attacks": _count(_("Attacks"), "attacks"),
    "crossings": _count(_("Road crossings"), "crossings"),
    "mixing": Quantity(
        _("Habitats in reach of a tile"),
        "mixing",
        lambda row: row.mixing,
        places=2,
        own_places=2,
        span=(1, 4),
    ),
    "boldness": Quantity(
        _("Boldness"), "boldness", lambda row: row.boldness, span=(min(BOLDNESS), max(BOLDNESS))
    ),
    "young": Quantity(_("Number of young"), "young", lambda row: row.young),
}

GROUPINGS: Mapping[str, Text] = {
    "world": _("World"),
    "population": _("Population"),
    "half": _("Half"),
    "season": _("Season"),
    "time": _("Generation"),
    "temperament": _("Personality"),
    "mixing": _("Layout"),
    "outcome": _("Outcome"),
}


class Dealt(NamedTuple):
    """A turtle's place in a shuffle. Those of one unit move together, and groups change hands in a block."""

    block: Hashable
    unit: Hashable
    swapped: bool = False
    """Its group is the other one than its unit was dealt."""


def alone(row: Row) -> Dealt:
    return Dealt(row.class_number, row.turtle)


def with_its_family(row: Row) -> Dealt:
    """Kin are alike, so each is no trial of its own."""
    return Dealt(row.class_number, row.founder)


def with_its_player(row: Row) -> Dealt:
    return Dealt(row.class_number, row.turtle_name)


def among_its_players_turtles(row: Row) -> Dealt:
    return Dealt((row.class_number, row.turtle_name), row.turtle)


def as_in_a_fair_test(row: Row) -> Dealt:
    """As `Finding.redealt` does."""
    return Dealt((row.class_number, row.temperament), row.turtle_name, row.leg > 1)
