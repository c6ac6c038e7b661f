"""The class's own results, as a lesson puts them before its students. They hold no real name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from classrooms.common.charts.shapes import Chart
from classrooms.common.numbers import decimal
from classrooms.common.spreadsheets import Table
from classrooms.home_range.review import chances
from classrooms.home_range.review.charts import graphs
from classrooms.home_range.review.exports import Exports
from classrooms.home_range.review.fair_test import FairTest
from classrooms.home_range.review.lineage import Lineage
from classrooms.home_range.review.report import Report
from classrooms.home_range.review.results import outcomes
from classrooms.home_range.screens import worlds
from classrooms.home_range.screens.outcomes import Group, Outcome
from classrooms.home_range.screens.setting_words import InPlay, in_play
from classrooms.home_range.screens.words import TEMPERAMENTS
from classrooms.home_range.sequences import kinds
from classrooms.models import Season, World
from games.home_range.histories import History

COLUMNS = (
    *("turtle", "turtle_name", "world", "half", "generation", "parent", "temperament", "boldness", "start"),
    *("outcome", "cause", "calls_survived", "eggs", "moves", "times_trapped", "crossings", "attacks"),
    *("mixing", "last_call", "judged", "lives_lost_to_predators", "founder"),
)
"""Of the teacher's table of turtles, those that students get."""


@dataclass(frozen=True)
class Evidence:
    season: Season
    _made: dict[str, Chart] = field(default_factory=dict)

    @cached_property
    def group(self) -> Group:
        """A rehearsal has only computer turtles."""
        return Group.CLASS if self._turtles_of(Group.CLASS) else Group.COMPUTERS

    @cached_property
    def turtles(self) -> list[Outcome]:
        return self._turtles_of(self.group)

    def chart(self, name: str) -> Chart | None:
        if name in self._makers and name not in self._made:
            self._made[name] = self._makers[name]()
        return self._made.get(name)

    def reading(self, name: str) -> str:
        if name not in self._makers:
            return ""
        if name == "boldness":
            return " ".join(one.sentence for one in self._lineage.populations)
        if name == "chance":
            return f"{self._test.about_chance} {self._test.verdict}"
        return self._test.sentence if name == "gap" else ""

    def caveats(self, name: str) -> list[str]:
        found = [_("These are bots, not students.")] * (self.group is Group.COMPUTERS)
        if kinds.is_fair_test(self.season):
            found += self._test.notes
        elif name == "boldness":
            found += self._lineage.notes
        if not self.season.is_for_younger:
            found += filter(None, [self._method(name)])
        return found

    @property
    def table(self) -> tuple[list[str], list[list[object]]]:
        columns: dict[str, Callable[[Outcome, History], object]] = {
            _("Turtle"): lambda one, _history: one.seat.name,
            _("Group"): self._group_of,
            _("Outcome"): lambda one, _history: one.fate,
            _("Times trapped"): lambda _one, history: history.times_trapped,
            _("Eggs"): lambda one, _history: one.eggs,
        }
        if kinds.is_generations(self.season):
            columns[_("Generation")] = lambda one, _history: one.seat.match.world.leg
            columns[_("Boldness")] = lambda _one, history: history.boldness
        elif self._is_building:
            columns[_("Habitats in reach of a tile, on average")] = lambda _one, h: decimal(
                chances.mixing(h.land), 2
            )
        elif not self.season.sequence:
            columns[_("Attacks")] = lambda _one, history: history.attacks
        rows = [[tell(one, history) for tell in columns.values()] for one, history in self._counted]
        return list(columns), rows

    def file(self) -> Table:
        whole = Exports(self.season, names=False).turtles
        shown = [in_play(history.course.settings, ()) for _one, history in self._counted]
        idle = {name for name in InPlay._fields if not any(getattr(one, name) for one in shown)}
        idle |= {"boldness"} if "temperament" in idle and not kinds.is_generations(self.season) else set()
        idle |= {"lives_lost_to_predators"} if "attacks" in idle else set()
        kept = [name for name in COLUMNS if name in whole.columns and name not in idle]
        rows = (dict(zip(whole.columns, row, strict=True)) for row in whole.rows)
        ours = (row for row in rows if self.turtles and row["group"] == self.group)
        return Table("turtles", kept, [[row[name] for name in kept] for row in ours])

    @cached_property
    def _everyone(self) -> list[Outcome]:
        return outcomes(self.season)

    def _turtles_of(self, group: Group) -> list[Outcome]:
        """None at all, until one of them has answered a call."""
        played = [one for one in self._everyone if one.group is group and one.counted]
        return played if any(one.counted and one.counted.steps for one in played) else []

    @property
    def _counted(self) -> list[tuple[Outcome, History]]:
        return [(one, one.counted) for one in self.turtles if one.counted]

    @cached_property
    def _is_building(self) -> bool:
        return bool(self.season.settings["mode"] == "build")

    @cached_property
    def _test(self) -> FairTest:
        return FairTest([self.season], self.group)

    @cached_property
    def _lineage(self) -> Lineage:
        return Lineage(self.season, self.group)

    @cached_property
    def _worlds(self) -> dict[World, str]:
        every = list(self.season.worlds.defer("plan"))
        names = worlds.names(self.season, every)
        return {world: names[world.pk] or worlds.leg_name(self.season, world.leg) for world in every}

    def _group_of(self, one: Outcome, history: History) -> str:
        if self.season.sequence:
            return self._worlds[one.seat.match.world]
        return str(TEMPERAMENTS[history.temperament])

    @cached_property
    def _groups(self) -> Mapping[str, Sequence[Outcome]]:
        """What the lesson compares: its worlds, its seasons, or the temperaments."""
        names = self._worlds.values() if self.season.sequence else map(str, TEMPERAMENTS.values())
        found: dict[str, list[Outcome]] = {name: [] for name in names}
        for one, history in self._counted:
            found[self._group_of(one, history)].append(one)
        return {name: own for name, own in found.items() if own}

    @cached_property
    def _makers(self) -> dict[str, Callable[[], Chart]]:
        if not self.turtles:
            return {}
        if kinds.is_experiment(self.season):
            makers = (self._test if kinds.is_fair_test(self.season) else self._lineage).charts()
        else:
            latest = max((one.seat.match.world for one, h in self._counted if h.steps), key=lambda w: w.leg)
            makers = Report(self.season, self.group, latest).charts()
            makers["attacks"] = lambda: graphs.lost_to_predators(self._groups)
            if self._is_building:
                makers["mixing"] = lambda: graphs.mixing([history for _one, history in self._counted])
        if any(one.judged for one in self.turtles):
            makers["survived"] = lambda: graphs.survived(self._groups, not self.season.is_for_younger)
        return makers

    def _method(self, name: str) -> str:
        if name == "chance":
            return _("The share of deals with a gap as large is the p-value: %(p)s.") % {
                "p": decimal(self._test.finding.p, 3)
            }
        return {
            "gains": _("These odds are exact for best play. They leave out predators, parasites and events."),
            "temperament": _("These are Kaplan–Meier curves: a turtle that stopped early counts until then."),
            "survived": _("All turtles of a season share one deck, so the real uncertainty is larger."),
            "boldness": _("In so small a population, chance moves the mean too. That is called drift."),
        }.get(name, "")
