"""Where should the culverts go? Each tile's exact odds under a placing."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _

from classrooms.common.charts.shapes import Chart
from classrooms.common.numbers import percent
from classrooms.home_range.review import chances
from classrooms.home_range.review.charts import maps
from classrooms.home_range.review.charts.board_map import Map
from classrooms.models import Season
from games.home_range.game import load_plan
from games.home_range.grid import PLACES, Square
from games.home_range.landscape import Culvert, Landscape
from games.home_range.plan import Plan
from games.home_range.presets import ROAD_TEST
from games.home_range.settings import RANGES, Settings

MOST = RANGES["culverts"][-1]
NOTICEABLE = 0.005
BEST = 10
"""The tiles in which a class would want to live."""


class Site(NamedTuple):
    ends: Culvert
    column: int
    row: int
    placed: bool


@dataclass(frozen=True)
class Culverts:
    season: Season
    asked: Collection[Square]
    """The western end of each."""

    @cached_property
    def plan(self) -> Plan:
        """The first of its worlds that has a road, or else the first."""
        plans = [load_plan(world.plan) for world in self.season.worlds.filter(leg=1)]
        return next((plan for plan in plans if plan.settings.road), plans[0])

    @property
    def settings(self) -> Settings:
        own = self.plan.settings
        return own if own.road else replace(own, **ROAD_TEST[1])

    @cached_property
    def sites(self) -> list[Site]:
        room = sorted(self.plan.terrain.culvert_sites) if self.plan.terrain else []
        return [Site(ends, *PLACES[ends[0]], ends[0] in self.asked) for ends in room]

    @property
    def placed(self) -> list[Culvert]:
        """None at all, if they are too many."""
        return [] if self.too_many else [site.ends for site in self.sites if site.placed]

    @property
    def too_many(self) -> bool:
        return sum(site.placed for site in self.sites) > MOST

    @property
    def chart(self) -> Chart:
        bare, dug = self._odds(self._land([])), self._odds(land := self._land(self.placed))
        gains = tuple((at, dug[at] - bare[at]) for at in dug if abs(dug[at] - bare[at]) >= NOTICEABLE)
        return replace(maps.odds(land, dug), shape=Map(land, odds=tuple(dug.items()), gains=gains))

    @property
    def rows(self) -> list[tuple[str, str, str]]:
        """The mean odds of the best homes, and of all tiles."""
        lands = {
            _("No road"): Landscape(self._land([]).rows),
            _("A road without culverts"): self._land([]),
            _("With your culverts"): self._land(self.placed),
        }
        odds = {name: sorted(self._odds(land).values()) for name, land in lands.items()}
        rows = [(name, percent(fmean(own[-BEST:])), percent(fmean(own))) for name, own in odds.items()]
        return rows[:-1] if self.too_many else rows

    def _land(self, culverts: list[Culvert]) -> Landscape:
        assert self.plan.terrain is not None
        return replace(self.plan.terrain.landscape(self.settings), culverts=tuple(culverts))

    def _odds(self, land: Landscape) -> dict[Square, float]:
        return chances.by_start(land, self.settings)
