"""The review's charts, made of given rows in place of a season's results as they stand now."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from classrooms.home_range.review.fair_test import FairTest
from classrooms.home_range.review.lineage import Lineage
from classrooms.home_range.review.populations import Member, Population, population_name
from classrooms.home_range.review.report import Report
from classrooms.home_range.review.rows import Row
from classrooms.home_range.screens.outcomes import Group, Outcome
from classrooms.home_range.sequences import kinds
from games.home_range.histories import History
from games.home_range.worlds import CONTROL


@dataclass(frozen=True, kw_only=True)
class TestOfRows(FairTest):
    """Its one season gives the worlds. It names no class."""

    __test__ = False
    given: Sequence[Row]

    @cached_property
    def rows(self) -> list[Row]:
        return [row for row in self.given if row.calls]

    @cached_property
    def classes(self) -> dict[str, FairTest]:
        return {self.label: self}

    @property
    def _still_playing(self) -> int:
        return 0


@dataclass(frozen=True, kw_only=True)
class LineageOfRows(Lineage):
    """Several classes' populations in one world become one, of which only the boldness means anything."""

    given: Sequence[Row]
    group: Group | None = Group.CLASS

    @cached_property
    def every_population(self) -> list[Population]:
        every = list(self.season.worlds.defer("plan"))
        found = []
        for label in kinds.of(self.season).labels:
            own = [row for row in self.given if row.world == (label or CONTROL)]
            legs = range(1, max((row.leg for row in own), default=0) + 1)
            lived_in = [world for world in every if world.label == label and world.leg in legs]
            members = [[_member(row) for row in own if row.leg == leg] for leg in legs]
            name = population_name(self.season, label, every, len(legs))
            found.append(Population(label, name, lived_in, members))
        return found


@dataclass(frozen=True, kw_only=True)
class ReportOfRows(Report):
    given: Sequence[Row]
    are_ours: bool
    """Only then are there paths to draw, and one deck's events to mark."""

    @cached_property
    def rows(self) -> list[Row]:
        return list(self.given)

    @cached_property
    def turtles(self) -> list[Outcome]:
        seats = {row.turtle for row in self.given}
        return [one for one in self.everyone if one.seat.number in seats] if self.are_ours else []

    @cached_property
    def histories(self) -> list[History]:
        return [one.counted for one in self.turtles if one.counted]


def _member(row: Row) -> Member:
    group = Group.CLASS if row.counts else Group.UNCOUNTED
    return Member(row.turtle, row.turtle_name, row.boldness, row.parent, group)
