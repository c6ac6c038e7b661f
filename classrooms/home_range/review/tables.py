"""A class's turtles as rows, read once for each change to its results."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from django.db.models import Count, QuerySet

from classrooms.common.sharing import Shared
from classrooms.home_range.review.lineage import Lineage
from classrooms.home_range.review.results import being_played_alone, outcomes, rows_in
from classrooms.home_range.review.rows import Row
from classrooms.home_range.screens.outcomes import Group
from classrooms.home_range.sequences import kinds
from classrooms.live.stage import Stage
from classrooms.models import Season
from games.contract import Json
from games.home_range.settings import Settings
from games.home_range.worlds import CONTROL

_tables = Shared(128)


@dataclass(frozen=True)
class ClassTable:
    settings: Mapping[tuple[int, str], Json]
    """Of each world, by its leg and label."""
    rows: tuple[Row, ...] = ()
    """None at all, until one of them has answered a call."""
    bots: bool = False
    """A rehearsal has only computer turtles."""
    still_playing: int = 0
    """Turtles that will count once they finish."""

    @cached_property
    def version(self) -> str:
        return digest(self.rows, self.bots, list(self.settings.values()))

    @cached_property
    def legs(self) -> int:
        """How far it has played."""
        return max((row.leg for row in self.rows if row.calls), default=0)

    def rules_in(self, leg: int) -> dict[str, Settings]:
        return {label: Settings.from_json(own) for (n, label), own in self.settings.items() if n == leg}


def digest(*parts: object) -> str:
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def of_each(seasons: QuerySet[Season]) -> list[ClassTable]:
    """One query, while no result changes: a class that is playing changes its `stamp` with every call."""
    counted = seasons.annotate(opened=Count("matches"), finished=Count("matches__result"))
    return [_kept(one, one.opened, one.finished) for one in counted]


def of(season: Season) -> ClassTable:
    counts = season.matches.aggregate(opened=Count("pk"), finished=Count("result"))
    return _kept(season, **counts)


def on_stage(stage: Stage) -> ClassTable:
    """With no query, for the class whose students are asking."""
    finished = stage.once("matches over", lambda: sum(one.match.is_over for one in stage.matches.values()))
    return _kept(stage.season, len(stage.matches), finished)


def _kept(season: Season, opened: int, finished: int) -> ClassTable:
    key = season.pk, season.room_stamp, season.seats_dealt, opened, finished
    return _tables(key, lambda: _read(season) if finished else ClassTable(_settings(season)))


def _read(season: Season) -> ClassTable:
    everyone = outcomes(season)
    for group in (Group.CLASS, Group.COMPUTERS):
        rows = {row.turtle: row for row in rows_in(everyone, group)}
        if any(row.calls for row in rows.values()):
            if kinds.is_generations(season):
                rows |= _families(season, group, rows)
            playing = being_played_alone(season) if season.self_paced else 0
            return ClassTable(_settings(season), tuple(rows.values()), group is Group.COMPUTERS, playing)
    return ClassTable(_settings(season))


def _families(season: Season, group: Group, played: Mapping[int, Row]) -> dict[int, Row]:
    """With those that have only hatched, and those that are in no figure."""
    found = {}
    for population in Lineage(season).every_population:
        for leg, members in enumerate(population.generations, 1):
            for one in members:
                row = Row(1, one.seat, one.name, population.label or CONTROL, leg, one.boldness, one.parent)
                if one.seat in played and not (one.outcome and one.outcome.cut_off):
                    row = played[one.seat]
                found[one.seat] = row._replace(
                    founder=population.founders[one.seat],
                    young=population.young.get(one.seat),
                    counts=one.group is group,
                    population_laid=one.any_laid or not row.played,
                )
    return found


def _settings(season: Season) -> dict[tuple[int, str], Json]:
    worlds = season.worlds.values_list("leg", "label", "settings")
    return {(leg, label or CONTROL): settings for leg, label, settings in worlds}
