"""What if the class's populations went on? The wish for the bots, and what they found."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from classrooms.common.charts.shapes import Chart
from classrooms.common.numbers import decimal
from classrooms.home_range.review.charts.experiment_shapes import Runs
from classrooms.home_range.review.lab.bots import LARGEST_CLASS
from classrooms.home_range.review.lab.recipes import FURTHER, Descent
from classrooms.home_range.review.lab.trials import Wish
from classrooms.home_range.review.populations import Population
from classrooms.models import Season
from games.contract import Json
from games.home_range.game import load_plan
from games.home_range.generations import Without

CLEAR_STEP = 0.5
"""In mean boldness."""


@dataclass(frozen=True)
class CarryingOn(Wish):
    season: Season
    populations: Sequence[Population]
    without: Without | None

    @property
    def recipe_json(self) -> Json:
        own = tuple(
            (load_plan(one.worlds[-1].plan), tuple(one.latest[:LARGEST_CLASS])) for one in self.populations
        )
        return Descent(own, self.without).to_json()

    def chart(self, lines: Sequence[Any]) -> Chart:
        runs = self._runs(lines)
        return Chart(
            "carried-on",
            _("%(count)d more generations") % {"count": FURTHER},
            _("Each line is one run by the bots, from the same young, with other decks and dice."),
            Runs(_("Generations from now"), _("Mean boldness"), runs),
            [_("Run"), _("Mean boldness now"), _("At the end")],
            [
                (f"{name}: {number}", decimal(means[0]), decimal(means[-1]))
                for name, own in runs
                for number, means in enumerate(own, 1)
            ],
        )

    def sentences(self, lines: Sequence[Any]) -> list[str]:
        told = _(
            "%(name)s: of %(all)d runs, %(shyer)d ended shyer, %(bolder)d bolder, "
            "and %(same)d about the same."
        )
        found = []
        for name, runs in self._runs(lines):
            steps = [means[-1] - means[0] for means in runs]
            shyer, bolder = sum(s <= -CLEAR_STEP for s in steps), sum(s >= CLEAR_STEP for s in steps)
            counts = {"shyer": shyer, "bolder": bolder, "same": len(steps) - shyer - bolder}
            found.append(told % {"name": name, "all": len(steps), **counts})
        return found

    def _runs(self, lines: Sequence[Any]) -> tuple[tuple[str, tuple[tuple[float, ...], ...]], ...]:
        return tuple(
            (one.name, tuple(tuple(line["means"]) for line in lines if line["population"] == number))
            for number, one in enumerate(self.populations)
        )
