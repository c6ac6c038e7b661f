"""What each lesson measures: two groups' figures, which way the rules push them, and if a gap is clear."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import ClassVar

from django.utils.translation import gettext as _

from classrooms.common import intervals
from classrooms.common.numbers import points
from classrooms.home_range.review.charts import graphs
from classrooms.home_range.review.fair_test import FairTest
from classrooms.home_range.review.rows import Row, total
from classrooms.home_range.screens.words import TEMPERAMENTS
from classrooms.home_range.screens.worlds import pair_names
from games.home_range.fair_test import Measure
from games.home_range.settings import Settings
from games.home_range.turtle import Temperament
from games.home_range.worlds import LABELS

CLEAR_IN_BOLDNESS = 1
FEWEST_IN_A_GROUP = 4

Figures = tuple[float, float]


class OwnMeasure(ABC):
    chart: ClassVar[str]
    """The one that shows it."""

    @property
    @abstractmethod
    def expected(self) -> int:
        """The sign of the second figure less the first, in most classes. 0 if the rules don't say."""

    @abstractmethod
    def figures(self, rows: Sequence[Row]) -> Figures | None:
        """None unless both groups have one."""

    @abstractmethod
    def doubt(self, rows: Sequence[Row]) -> str:
        """Why the gap between the figures is unclear, if it is."""

    def direction(self, rows: Sequence[Row]) -> int | None:
        found = self.figures(rows)
        return None if found is None else (found[1] > found[0]) - (found[1] < found[0])


class OverClasses(OwnMeasure):
    """One that Compare draws as paired bars. A fair test draws its own."""

    places: ClassVar[int] = 1

    @property
    @abstractmethod
    def words(self) -> tuple[str, str, str]:
        """What is measured, and each group's name."""


@dataclass(frozen=True)
class BetweenWorlds(OwnMeasure):
    chart = "gap"
    test: FairTest

    @property
    def expected(self) -> int:
        control, changed = (self.test.plans[label].settings for label in LABELS)
        if rescue := self.test.rescue:
            return -(rescue.score.total > rescue.brief.unrescued.total)
        if self.test.measure is Measure.TRAPPED:
            return changed.road - control.road
        return _safer(control, changed) if self.test.measure is Measure.SURVIVAL else 0

    def figures(self, rows: Sequence[Row]) -> Figures | None:
        first, second = (total(self.test.measure, _in(label, rows)).value for label in LABELS)
        return None if first is None or second is None else (first, second)

    def doubt(self, rows: Sequence[Row]) -> str:
        if self.test.is_too_small:
            return self.test.verdict
        return "" if self.test.finding.is_more_than_chance else _could_be_luck()


class LostToPredators(OverClasses):
    chart = "attacks"
    expected = 1
    COMPARED = (Temperament.SHY, Temperament.BOLD)

    @property
    def words(self) -> tuple[str, str, str]:
        shy, bold = (str(TEMPERAMENTS[one]) for one in self.COMPARED)
        return _("Lives lost to predators, for each turtle"), shy, bold

    def figures(self, rows: Sequence[Row]) -> Figures | None:
        shy, bold = self._lost(rows)
        return (fmean(shy), fmean(bold)) if shy and bold else None

    def doubt(self, rows: Sequence[Row]) -> str:
        if not any(row.lives_lost_to_predators for row in rows):
            return _("No turtle lost a life to a predator, so there is nothing to compare.")
        groups = self._lost(rows)
        if min(map(len, groups)) < FEWEST_IN_A_GROUP:
            return _("There are too few shy or bold turtles to tell a gap from luck.")
        return _could_be_luck() if intervals.difference(*map(intervals.mean, groups)).could_be_zero else ""

    def _lost(self, rows: Sequence[Row]) -> list[list[int]]:
        return [[r.lives_lost_to_predators for r in rows if r.temperament is one] for one in self.COMPARED]


class Mixing(OverClasses):
    chart = "mixing"
    expected = 1
    places = 0

    @property
    def words(self) -> tuple[str, str, str]:
        return _("Survived, in percent"), _("Less mixed ranges"), _("Better-mixed ranges")

    def figures(self, rows: Sequence[Row]) -> Figures | None:
        halves = graphs.mixed_halves(rows)
        return halves and (points(fmean(halves[1])), points(fmean(halves[0])))

    def doubt(self, rows: Sequence[Row]) -> str:
        if not (halves := graphs.mixed_halves(rows)):
            return _("Too few home ranges differ to tell a gap from luck.")
        return _could_be_luck() if graphs.could_be_chance(*halves) else ""


@dataclass(frozen=True)
class LatestBoldness(OverClasses):
    chart = "boldness"
    control: Settings
    changed: Settings

    @property
    def words(self) -> tuple[str, str, str]:
        first, second = pair_names(self.control, self.changed).values()
        return _("Mean boldness of the latest young"), first, second

    @property
    def expected(self) -> int:
        return _safer(self.control, self.changed)

    def figures(self, rows: Sequence[Row]) -> Figures | None:
        latest = max((row.leg for row in rows), default=1)
        first, second = ([r.boldness for r in _in(label, rows) if r.leg == latest] for label in LABELS)
        return (fmean(first), fmean(second)) if latest > 1 and first and second else None

    def doubt(self, rows: Sequence[Row]) -> str:
        """A population's turtles are kin, and so can't be shuffled as if each were a trial of its own."""
        found = self.figures(rows)
        if found is None or abs(found[1] - found[0]) >= CLEAR_IN_BOLDNESS:
            return ""
        return _("This result is unclear: the two populations ended less than 1 apart in mean boldness.")


def _could_be_luck() -> str:
    return _("This result is unclear: luck alone could give a gap of this size.")


def _in(world: str, rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row.world == world]


def _safer(control: Settings, changed: Settings) -> int:
    """1 if the change takes all predators away, and -1 if it brings the first."""
    return bool(control.badgers or control.foxes) - bool(changed.badgers or changed.foxes)
