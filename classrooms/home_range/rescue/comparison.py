"""Teams' best proposals taken together: their spread, two to set side by side, and what good ones share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from math import ceil
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet

from classrooms.common.numbers import rounded
from classrooms.common.sharing import Shared
from classrooms.home_range.rescue.briefs import brief_of
from classrooms.home_range.rescue.field_tests import teams_in
from classrooms.live.reading import stage_once
from classrooms.live.stage import Stage
from classrooms.models import Season
from games.home_range.grid import column_of
from games.home_range.landscape import Culvert
from games.home_range.rescue import Brief, Planting, Proposal, Score

COMPUTER = 0
"""The id of its suggestion."""
GOOD_SHARE = 1 / 3
MOST_TO_PAIR = 12
NEAR_THE_ROAD = 2
"""In columns, on either side."""

Project = Culvert | Planting
_classes = Shared(64)


class Entry(NamedTuple):
    id: int
    """That of its team's first test, so it stays when a better one comes."""
    name: str
    """Its turtle's. No entry holds a real name."""
    proposal: Proposal
    score: Score
    keeper: int = 0
    season: int = 0

    @property
    def shown(self) -> float:
        """Pages order and compare the figures that they show."""
        return rounded(self.score.total, 1)

    @property
    def projects(self) -> set[Project]:
        return {*self.proposal.culverts, *self.proposal.plantings}


@dataclass(frozen=True)
class Comparison:
    brief: Brief
    entries: Sequence[Entry]
    """By name."""
    classes: int = 1
    elsewhere: int = 0
    """Classes that have proposals for another brief."""

    @cached_property
    def ranked(self) -> list[tuple[int, Entry]]:
        """Equal scores share a place."""
        best_first = sorted(self.entries, key=lambda one: -one.score.total)
        scores = [one.shown for one in best_first]
        return [(scores.index(one.shown) + 1, one) for one in best_first]

    @cached_property
    def beat_the_old_land(self) -> int:
        return sum(one.shown > rounded(self.brief.before_the_road.total, 1) for one in self.entries)

    @cached_property
    def good(self) -> list[Entry]:
        """The best third, or the best two, of which only those that help."""
        last = max(2, ceil(len(self.entries) * GOOD_SHARE))
        nothing = rounded(self.brief.unrescued.total, 1)
        return [one for place, one in self.ranked if place <= last and one.shown > nothing]

    @cached_property
    def shared(self) -> list[tuple[Project, int]]:
        """The projects of at least two good ones, the commonest first, and no more than a budget holds."""
        counts = Counter(project for one in self.good for project in sorted(one.projects))
        return [(project, count) for project, count in counts.most_common(self.brief.budget) if count > 1]

    @property
    def mixed(self) -> int:
        return sum(bool(one.proposal.culverts and one.proposal.plantings) for one in self.good)

    @property
    def plantings(self) -> tuple[int, int]:
        """Of the good ones: those near the road, and all."""
        road = (self.brief.land.road_after_column or 0) + 0.5
        columns = [column_of(at) for one in self.good for at, _letter in one.proposal.plantings]
        return sum(abs(column - road) < NEAR_THE_ROAD for column in columns), len(columns)

    def pair(self, chosen: Sequence[Entry]) -> list[Entry]:
        """Those chosen, made up to two with the good ones that differ most."""
        if len(chosen) > 1:
            return list(chosen[:2])
        others = [one for _place, one in self.ranked if one not in chosen]
        good = [one for one in self.good if one not in chosen][:MOST_TO_PAIR]
        needed = 2 - len(chosen)
        among = combinations(good if len(good) >= needed else others[:needed], needed)
        pairs = ([*chosen, *more] for more in among)
        return max(pairs, key=lambda two: len(two[0].projects ^ two[1].projects), default=[*chosen, *others])


def of_our_class(stage: Stage) -> Comparison:
    return _of_each(Season.objects.filter(pk=stage.season.pk), stage)[0]


def of_all_classes(stage: Stage) -> Comparison:
    """Scores on another landscape, or for another budget, can't be set beside ours."""
    ours, others = of_our_class(stage), _of_each(_others(stage).filter(players__field_tests__gt=0), stage)
    alike = [one for one in others if one.entries and one.brief == ours.brief]
    entries = sorted((entry for one in (ours, *alike) for entry in one.entries), key=lambda one: one.name)
    elsewhere = sum(bool(one.entries) for one in others) - len(alike)
    return Comparison(ours.brief, entries, len(alike) + bool(ours.entries), elsewhere)


def has_other_classes(stage: Stage) -> bool:
    return _others(stage).filter(players__field_tests__gt=0).exists()


def _others(stage: Stage) -> QuerySet[Season]:
    return stage.season.in_all_classes().exclude(pk=stage.season.pk)


def _of_each(seasons: QuerySet[Season], ours: Stage) -> list[Comparison]:
    """Each is read once for each new test, however many students ask."""
    tests = "players__field_tests"
    states = seasons.annotate(count=Count(tests), last=Max(tests)).values_list(
        "pk", "room_stamp", "count", "last"
    )

    def read(pk: int) -> Comparison:
        stage = ours if pk == ours.season.pk else stage_once(pk)
        entries = [
            Entry(team.tests[0].stored.pk, team.name, best.proposal, best.score, team.keeper.pk, pk)
            for team in teams_in(stage)
            if (best := team.best)
        ]
        return Comparison(brief_of(stage), sorted(entries, key=lambda one: one.name))

    return [_classes((state, ours.season.room_stamp), partial(read, state[0])) for state in states]
