"""One group's season of Home Range, as the teacher's pages read it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.common.charts.shapes import Chart
from classrooms.common.numbers import decimal, percent
from classrooms.home_range.review import chances
from classrooms.home_range.review.charts import graphs, maps
from classrooms.home_range.review.results import being_played_alone, histories_in, outcomes, rows_in
from classrooms.home_range.review.rows import Row
from classrooms.home_range.screens import board
from classrooms.home_range.screens.outcomes import Group, Outcome
from classrooms.home_range.screens.setting_words import InPlay, in_play
from classrooms.home_range.sequences import kinds
from classrooms.models import Season, World
from classrooms.roster import devices, ordering
from games.home_range.game import load_plan
from games.home_range.histories import Course, History
from games.home_range.plan import Plan
from games.home_range.settings import Settings
from games.home_range.story import Gap
from games.home_range.turtle import End


class Totals(NamedTuple):
    turtles: int
    survived: int
    died: int
    left: int
    stopped: int
    eggs: int

    @property
    def with_a_verdict(self) -> int:
        return self.survived + self.died


class Start(NamedTuple):
    outcome: Outcome
    odds: float
    """From where it started, or in Build mode from the range's best tile."""
    rank: int

    @property
    def chance(self) -> str:
        return percent(self.odds)

    @property
    def mixing(self) -> str:
        history = self.outcome.history
        return decimal(chances.mixing(history.land), 2) if history else ""

    @property
    def miniature(self) -> SafeString | None:
        history = self.outcome.history
        return board.miniature(history.land, history.start) if history else None


def totals(histories: Sequence[History]) -> Totals:
    ends = [history.end for history in histories]
    survived, left, stopped = map(ends.count, (End.SURVIVED, End.LEFT, End.STOPPED))
    eggs = sum(history.last.eggs for history in histories)
    return Totals(len(ends), survived, sum(end.is_loss for end in ends), left, stopped, eggs)


@dataclass(frozen=True)
class Report:
    season: Season
    group: Group = Group.CLASS
    chosen: World | None = None

    @cached_property
    def world(self) -> World:
        return self.chosen or self.season.first_world

    @cached_property
    def plan(self) -> Plan:
        return load_plan(self.world.plan)

    @property
    def settings(self) -> Settings:
        return self.plan.settings

    @property
    def in_play(self) -> InPlay:
        return in_play(self.settings, self.settings.events)

    @cached_property
    def everyone(self) -> list[Outcome]:
        return [one for one in self.in_all_worlds if one.seat.match.world_id == self.world.pk]

    @cached_property
    def in_all_worlds(self) -> list[Outcome]:
        return outcomes(self.season)

    @property
    def by_name(self) -> list[Outcome]:
        """For lists with real names only: among turtle names, this order would give them away."""
        place = ordering.of_class(self.season.classroom)
        return sorted(self.everyone, key=lambda one: (not one.student, place(one.student), one.seat.number))

    @cached_property
    def on_shared_devices(self) -> set[int]:
        """The players, by id, whose device has held another name."""
        return set(devices.sharing(devices.uses_in(self.season.pk).values()))

    @cached_property
    def turtles(self) -> list[Outcome]:
        return [outcome for outcome in self.everyone if outcome.group is self.group]

    @cached_property
    def histories(self) -> list[History]:
        return histories_in(self.everyone, self.group)

    @cached_property
    def rows(self) -> list[Row]:
        return rows_in(self.everyone, self.group)

    @property
    def played(self) -> bool:
        """Whether there is anything to draw."""
        return any(row.calls for row in self.rows)

    @property
    def unfinished(self) -> int:
        return being_played_alone(self.season, self.world)

    @property
    def cut_off(self) -> bool:
        return any(one.cut_off for one in self.everyone)

    @cached_property
    def shortfall(self) -> str:
        """What sets it apart from a season that everyone played to the end, in a few words."""
        if self.cut_off:
            return _("not played")
        if any(one.cut_short for one in self.turtles):
            return _("ended after call %(call)d of %(calls)d") % {
                "call": self.course.played,
                "calls": self.settings.calls,
            }
        if self.season.self_paced and (playing := self.unfinished):
            return ngettext("%(count)d still playing", "%(count)d still playing", playing) % {
                "count": playing
            }
        if stopped := self.totals.stopped:
            return ngettext("%(count)d did not finish", "%(count)d did not finish", stopped) % {
                "count": stopped
            }
        return ""

    @property
    def course(self) -> Course:
        """Those who play alone stop at different calls of the same course."""
        return max((history.course for history in self.histories), key=lambda course: len(course.events))

    @property
    def totals(self) -> Totals:
        return totals(self.histories)

    @property
    def has_verdicts(self) -> bool:
        """Not if a live season was cut short: then only deaths have one. Alone, others may have finished."""
        alone = any(one.seat.match.solo for one in self.turtles)
        return bool(self.totals.with_a_verdict) and (alone or not self.totals.stopped)

    @property
    def did_not_play(self) -> int:
        return sum(one.scored and one.gap is Gap.DID_NOT_PLAY and not one.left_out for one in self.everyone)

    @property
    def class_size(self) -> int:
        """How many played together, for the lab. A rehearsal's computer turtles stand in for a class."""
        in_step = any(not one.seat.match.solo for one in self.turtles)
        if (self.season.self_paced or self.group is Group.CAUGHT_UP) and not in_step:
            return 1 + kinds.company(self.season, self.world)
        played = len(self.histories) or len(histories_in(self.everyone, Group.COMPUTERS))
        return played or self.season.players.filter(is_teacher=False, removed=False).count() or 1

    def starts(self) -> list[Start]:
        """Best first. Equal odds share a rank."""
        found = [(self._odds(one.history), one) for one in self.turtles if one.history]
        found.sort(key=lambda pair: -pair[0])
        ranks: dict[float, int] = {}
        return [
            Start(one, odds, ranks.setdefault(round(odds, 9), n)) for n, (odds, one) in enumerate(found, 1)
        ]

    def charts(self) -> dict[str, Callable[[], Chart]]:
        if not self.played:
            return {}
        rows, settings, older = self.rows, self.settings, not self.season.is_for_younger
        charts = {
            "survival": lambda: graphs.survival_curve(rows, settings.calls, self._events, older),
            "temperament": lambda: graphs.by_temperament(rows, settings, self._events),
            "causes": lambda: graphs.causes(rows),
            "eggs": lambda: graphs.eggs(rows),
            "map": self._map,
        }
        if settings.building:
            return {**charts, "mixing": lambda: graphs.mixing(rows, settings.calls)}
        return {**charts, "odds": self._odds_of_starts}

    def worth_showing(self, *names: str) -> list[str]:
        return [name for name in names if name != "temperament" or self.in_play.temperament]

    @property
    def _events(self) -> dict[int, str]:
        return graphs.events_met(self.histories, self.settings.calls) if self.histories else {}

    def _odds_of_starts(self) -> Chart:
        land = self.histories[0].land
        return maps.odds(land, chances.by_start(land, self.settings), [row.start for row in self.rows])

    def _odds(self, history: History) -> float:
        by_start = chances.by_start(history.land, self.settings)
        return max(by_start.values()) if history.design else by_start[history.start]

    def _map(self) -> Chart:
        if not self.settings.building:
            return maps.lived_and_died(self.histories)
        ranges = [(one.counted, one.seat.name) for one in self.turtles if one.counted]
        history, name = max(ranges, key=lambda pair: chances.mixing(pair[0].land))
        return maps.journeys([history], _("The best-mixed home range: %(name)s") % {"name": name})
