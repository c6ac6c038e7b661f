"""A population of loggerheads, after Crouse, Crowder and Caswell 1987, Ecology 68:1412.

It counts females, and has no dice and no plastic.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from operator import mul
from typing import NamedTuple

from games.contract import RuleError

Counts = tuple[float, ...]
"""One figure for each stage, in the order of life."""

SQUARINGS = 64
"""Enough even where two stages dwindle equally fast, and the shares settle only as 1 over the years."""
SETTLED = 1e-15


class LifeStage(StrEnum):
    EGGS = "eggs"
    SMALL_JUVENILES = "small_juveniles"
    LARGE_JUVENILES = "large_juveniles"
    SUBADULTS = "subadults"
    NOVICE_BREEDERS = "novice_breeders"
    FIRST_REMIGRANTS = "first_remigrants"
    MATURE_BREEDERS = "mature_breeders"


class Life(NamedTuple):
    years: int
    survival: float
    eggs: int
    """These two are for each year."""


TABLE = {
    LifeStage.EGGS: Life(1, 0.6747, 0),
    LifeStage.SMALL_JUVENILES: Life(7, 0.7857, 0),
    LifeStage.LARGE_JUVENILES: Life(8, 0.6758, 0),
    LifeStage.SUBADULTS: Life(6, 0.7425, 0),
    LifeStage.NOVICE_BREEDERS: Life(1, 0.8091, 127),
    LifeStage.FIRST_REMIGRANTS: Life(1, 0.8091, 4),
    LifeStage.MATURE_BREEDERS: Life(30, 0.8091, 80),
}


def stays_and_moves_on(survival: float, years: int) -> tuple[float, float]:
    """The shares of a stage in one year. As sums, the paper's fractions also hold at 1, and next to it."""
    ages = [survival**age for age in range(years)]
    return survival * sum(ages[:-1]) / sum(ages), survival * ages[-1] / sum(ages)


@dataclass(frozen=True)
class Population:
    survival: Counts = tuple(life.survival for life in TABLE.values())

    @classmethod
    def changed(cls, survival: object) -> "Population":
        """The table, with some stages' survival replaced. Raises RuleError, naming the cause."""
        if not isinstance(survival, dict):
            raise RuleError("not_an_object", 'must be an object, such as {"eggs": 1}')
        for stage, chance in survival.items():
            if stage not in TABLE:
                raise RuleError("unknown_stage", f"unknown stage {stage!r}; choose from {', '.join(TABLE)}")
            if type(chance) not in (int, float) or not 0 <= chance <= 1:
                text = f"the survival of {stage} must be a number from 0 to 1, not {json.dumps(chance)}"
                raise RuleError("bad_survival", text, stage=stage)
        # JSON has a minus zero.
        return cls(tuple(abs(float(survival.get(stage, life.survival))) for stage, life in TABLE.items()))

    @property
    def changes(self) -> dict[LifeStage, float]:
        own = zip(TABLE, self.survival, strict=True)
        return {stage: chance for stage, chance in own if chance != TABLE[stage].survival}

    @cached_property
    def growth(self) -> float:
        """The factor by which it changes each year, once its stages have settled."""
        return sum(self.a_year_after(self.shares))

    @cached_property
    def shares(self) -> Counts:
        """Once they have settled. Where the last turtle dies, those of its last year.

        Squaring a year doubles the years. It subtracts nothing, so it stays exact where a survival of 0
        breaks the cycle, and a search for eigenvectors would not.
        """
        span = self._year
        for _ in range(SQUARINGS):
            doubled = [_times(span, column) for column in zip(*span, strict=True)]
            if not (total := sum(map(sum, doubled))):
                break
            before, span = span, [tuple(cell / total for cell in row) for row in zip(*doubled, strict=True)]
            pairs = (pair for rows in zip(before, span, strict=True) for pair in zip(*rows, strict=True))
            if all(abs(old - new) < SETTLED for old, new in pairs):
                break
        shares = _as_shares([sum(row) for row in span])
        for _stage in TABLE:
            if any(later := self.a_year_after(shares)):
                shares = _as_shares(later)
        return shares

    def a_year_after(self, counts: Counts) -> Counts:
        return _times(self._year, counts)

    def over(self, years: int, turtles: float) -> list[Counts]:
        """From year 0, when the change is made to so many turtles of the unchanged population."""
        counts = [tuple(turtles * share for share in UNCHANGED.shares)]
        for _year in range(years):
            counts.append(self.a_year_after(counts[-1]))
        return counts

    @cached_property
    def _year(self) -> list[Counts]:
        """What each stage, across, gives to each, down. Those that move on from the last are gone."""
        rows = [[0.0] * len(TABLE) for _row in range(len(TABLE) + 1)]
        for place, (life, survival) in enumerate(zip(TABLE.values(), self.survival, strict=True)):
            rows[place][place], rows[place + 1][place] = stays_and_moves_on(survival, life.years)
            rows[0][place] += life.eggs
        return [tuple(row) for row in rows[:-1]]


UNCHANGED = Population()


def _times(rows: Sequence[Counts], counts: Counts) -> Counts:
    return tuple(sum(map(mul, row, counts)) for row in rows)


def _as_shares(counts: Sequence[float]) -> Counts:
    total = sum(counts)
    return tuple(count / total for count in counts)
