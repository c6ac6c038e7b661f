"""Results as a lesson puts them before its students: charts, a table and a file, all from one set of rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.common.charts.shapes import Chart
from classrooms.common.numbers import decimal, rounded
from classrooms.common.spreadsheets import Cell, Table
from classrooms.coursework import steps
from classrooms.coursework.steps import Scope, Verdict
from classrooms.home_range.lessons import verdicts
from classrooms.home_range.review import measures, rows
from classrooms.home_range.review.charts import graphs
from classrooms.home_range.review.exports import HATCHED
from classrooms.home_range.review.from_rows import LineageOfRows, ReportOfRows, TestOfRows
from classrooms.home_range.review.rows import Row
from classrooms.home_range.screens import worlds
from classrooms.home_range.screens.setting_words import InPlay, in_play
from classrooms.home_range.screens.words import ENDS, TEMPERAMENTS
from classrooms.home_range.sequences import kinds
from classrooms.models import Season, World
from games.contract import Json
from games.home_range.settings import Settings
from games.home_range.turtle import End
from games.home_range.worlds import CONTROL, LABELS

OF_ONE_CLASS = ("map", "odds", "tree", "gains")
"""Charts that other classes add nothing to."""


class Sample(NamedTuple):
    scope: Scope
    rows: tuple[Row, ...]
    bots: bool = False

    def to_json(self) -> Json:
        return {"scope": self.scope.value, "bots": self.bots, **rows.to_json(self.rows)}

    @classmethod
    def from_json(cls, data: Json) -> "Sample":
        return cls(Scope(data["scope"]), rows.from_json(data), data["bots"])


@dataclass(frozen=True, eq=False)
class Evidence(steps.Evidence):
    season: Season
    sample: Sample
    version: str = ""
    still_playing: int = 0

    @property
    def scope(self) -> Scope:
        return self.sample.scope

    @cached_property
    def turtles(self) -> tuple[Row, ...]:
        return tuple(row for row in self.sample.rows if row.counts)

    @cached_property
    def classes(self) -> dict[int, list[Row]]:
        return rows.by_class(self.turtles)

    @property
    def label(self) -> str:
        count = {"count": len(self.classes)}
        if self.scope is Scope.COMPUTERS:
            return ngettext("%(count)d computer class", "%(count)d computer classes", count["count"]) % count
        if self.scope is Scope.ALL:
            return ngettext("%(count)d class so far", "%(count)d classes together", count["count"]) % count
        return _("Computer turtles") if self.sample.bots else _("Our class")

    def is_ours(self, row: Row) -> bool:
        return self.scope is not Scope.COMPUTERS and row.class_number == 1

    def to_json(self) -> Json:
        return self.sample.to_json()

    def pools(self, name: str) -> bool:
        return name not in OF_ONE_CLASS

    def chart(self, name: str) -> Chart | None:
        return self.once(("chart", name), lambda: self._chart(name))

    def reading(self, name: str) -> str:
        if not self.chart(name):
            return ""
        if name == "boldness":
            return " ".join(one.sentence for one in self.lineage.populations)
        if name == "chance":
            return self.verdict(name).text
        return self.test.sentence if name == "gap" else ""

    def verdict(self, name: str) -> Verdict:
        return self.once(
            ("verdict", name), lambda: verdicts.under(name, self.turtles, self.measure, self.world_name)
        )

    def caveats(self, name: str) -> list[str]:
        found = self.notes(name)
        if self.sample.bots and name == "survived" and self._is_building and self.season.sequence:
            found.append(_("Bots learn nothing from one season to the next."))
        if not self.season.is_for_younger:
            found += filter(None, [self._method(name)])
        return found

    @property
    def table(self) -> tuple[list[str], list[list[object]]]:
        columns: dict[str, Callable[[Row], object]] = {_("Turtle"): lambda row: row.turtle_name}
        if self.scope is not Scope.CLASS:
            columns[_("Class")] = self._class_of
        columns |= {
            _("Group"): self.group_of,
            _("Outcome"): _fate,
            _("Times trapped"): lambda row: row.times_trapped,
            _("Eggs"): lambda row: row.eggs,
        }
        if kinds.is_generations(self.season):
            columns |= {_("Generation"): lambda row: row.leg, _("Boldness"): lambda row: row.boldness}
        elif self._is_building:
            columns[_("Habitats in reach of a tile, on average")] = lambda row: decimal(row.mixing or 0, 2)
        elif not self.season.sequence:
            columns[_("Attacks")] = lambda row: row.attacks
            columns[_("Lives lost to predators")] = lambda row: row.lives_lost_to_predators
        return list(columns), [[tell(row) for tell in columns.values()] for row in self._played]

    @cached_property
    def columns(self) -> list[str]:
        """Of the file: those that can make a difference in this lesson. They are named as the teacher's."""
        breeding, sequence = kinds.is_generations(self.season), bool(self.season.sequence)
        shown = [in_play(settings, ()) for settings in self._settings.values()]
        matters = {name: any(getattr(one, name) for one in shown) for name in InPlay._fields}
        matters |= {
            "class": self.scope is not Scope.CLASS,
            "half": sequence and not breeding,
            # A fair test's groups are dealt, and shuffled, within each.
            "temperament": matters["temperament"] or kinds.is_fair_test(self.season),
            "boldness": matters["temperament"] or breeding,
            "mixing": self._is_building,
            "lives_lost_to_predators": matters["attacks"],
            **dict.fromkeys(("world", "moves", "times_trapped"), sequence),
            **dict.fromkeys(("generation", "parent", "founder", "young"), breeding),
        }
        return [name for name in self._cells(Row(boldness=1)) if matters.get(name, True)]

    def file(self) -> Table:
        name = {Scope.CLASS: "our-turtles", Scope.ALL: "all-turtles", Scope.COMPUTERS: "computer-turtles"}
        cells = map(self._cells, self.turtles)
        return Table(name[self.scope], self.columns, [[own[key] for key in self.columns] for own in cells])

    def world_name(self, row: Row) -> str:
        return self._world_names[row.leg, row.world] if row.played else self._world_names[1, row.world]

    def group_of(self, row: Row) -> str:
        return self.world_name(row) if self.season.sequence else str(TEMPERAMENTS[row.temperament])

    @property
    def test(self) -> TestOfRows:
        return self.once("test", lambda: TestOfRows([self.season], given=self.turtles, label=self.label))

    @property
    def lineage(self) -> LineageOfRows:
        return self.once("lineage", lambda: LineageOfRows(self.season, given=self.sample.rows))

    @property
    def measure(self) -> measures.OwnMeasure | None:
        """What its lesson sets out to find."""
        if kinds.is_fair_test(self.season):
            return measures.BetweenWorlds(self.test)
        if kinds.is_generations(self.season):
            each = [{s for (_leg, world), s in self._settings.items() if world == label} for label in LABELS]
            # Where predators came and went, no result is the expected one.
            return measures.LatestBoldness(*each[0], *each[1]) if [*map(len, each)] == [1, 1] else None
        if self._is_building:
            return measures.Mixing()
        rules = self._settings[1, CONTROL]
        return measures.LostToPredators() if rules.badgers or rules.foxes else None

    @cached_property
    def _played(self) -> list[Row]:
        return [row for row in self.turtles if row.played]

    @cached_property
    def _is_building(self) -> bool:
        return bool(self.season.settings["mode"] == "build")

    @cached_property
    def _worlds(self) -> dict[tuple[int, str], World]:
        return {(world.leg, world.label or CONTROL): world for world in self.season.worlds.defer("plan")}

    @cached_property
    def _settings(self) -> dict[tuple[int, str], Settings]:
        return {place: Settings.from_json(world.settings) for place, world in self._worlds.items()}

    @property
    def _world_names(self) -> dict[tuple[int, str], str]:
        def named() -> dict[tuple[int, str], str]:
            names = worlds.names(self.season, self._worlds.values())
            return {at: names[w.pk] or worlds.leg_name(self.season, w.leg) for at, w in self._worlds.items()}

        return self.once("worlds", named)

    @property
    def _groups(self) -> Mapping[str, Sequence[Row]]:
        """What the lesson compares: its worlds, its seasons, or the temperaments."""
        names = self._world_names.values() if self.season.sequence else map(str, TEMPERAMENTS.values())
        found: dict[str, list[Row]] = {name: [] for name in names}
        for row in self._played:
            found[self.group_of(row)].append(row)
        return {name: own for name, own in found.items() if own}

    def _chart(self, name: str) -> Chart | None:
        makers = self._makers() if any(row.calls for row in self.turtles) else {}
        if name not in makers or not (self.pools(name) or self.scope is Scope.CLASS):
            return None
        # A saved image must say whose turtles it shows.
        return replace(makers[name](), notes=[f"{self.label}.", *self.notes(name)])

    def _makers(self) -> dict[str, Callable[[], Chart]]:
        if kinds.is_experiment(self.season):
            makers = (self.test if kinds.is_fair_test(self.season) else self.lineage).charts()
            if "gap" in makers and not self._is_building:
                # A step that asks for it says so if no odds changed, where the review leaves it out.
                makers["gains"] = self.test.gains
        else:
            leg = max(row.leg for row in self._played if row.calls)
            latest = [row for row in self._played if row.leg == leg]
            world, ours = self._worlds[leg, CONTROL], self.scope is Scope.CLASS
            makers = ReportOfRows(self.season, chosen=world, given=latest, are_ours=ours).charts()
            makers["attacks"] = lambda: graphs.lost_to_predators(self._groups)
            if self._is_building:
                makers["mixing"] = lambda: graphs.mixing(self._played, self._settings[leg, CONTROL].calls)
        if any(row.judged for row in self.turtles):
            makers["survived"] = lambda: graphs.survived(self._groups, not self.season.is_for_younger)
        return makers

    def notes(self, name: str) -> list[str]:
        """Who is missing from a chart, or in it only in part."""
        found = [_("These are bots, not students.")] * self.sample.bots
        if kinds.is_fair_test(self.season):
            found += self.test.notes
        elif name == "boldness":
            found += self.lineage.notes
        if kinds.is_rescue(self.season) and self.scope is Scope.ALL and len(self.classes) > 1:
            found.append(_("Each class chose its own proposal."))
        if len({max(row.leg for row in own) for own in self.classes.values()}) > 1:
            found.append(_("Not every class has got as far."))
        return [*found, self.unfinished] if self.unfinished else found

    @property
    def unfinished(self) -> str:
        note = ngettext(
            "%(count)d turtle is still being played, and is in no figure. Turtles that die finish sooner.",
            "%(count)d turtles are still being played, and are in no figure. Turtles that die finish sooner.",
            self.still_playing,
        )
        return note % {"count": self.still_playing} if self.still_playing else ""

    def _method(self, name: str) -> str:
        if name == "chance":
            return _("The share of deals with a gap as large is the p-value: %(p)s.") % {
                "p": decimal(self.test.finding.p, 3)
            }
        return {
            "gains": _("These odds are exact for best play. They leave out predators, parasites and events."),
            "temperament": _("These are Kaplan–Meier curves: a turtle that stopped early counts until then."),
            "survived": _("All turtles of a season share one deck, so the real uncertainty is larger."),
            "boldness": _("In so small a population, chance moves the mean too. That is called drift."),
        }.get(name, "")

    def _class_of(self, row: Row) -> str:
        number = {"number": row.class_number}
        if self.scope is Scope.COMPUTERS:
            return _("Computer class %(number)d") % number
        return _("Our class") if self.is_ours(row) else _("Class %(number)d") % number

    def _cells(self, row: Row) -> dict[str, Cell]:
        kind = "computer" if self.scope is Scope.COMPUTERS else "class"
        played: dict[str, Cell] = {
            "calls_survived": row.calls_survived,
            "eggs": row.eggs,
            "moves": row.moves,
            "times_trapped": row.times_trapped,
            "crossings": row.crossings,
            "attacks": row.attacks,
            "mixing": row.mixing and rounded(row.mixing, 2),
            "last_call": row.last_call,
            "judged": row.judged,
            "lives_lost_to_predators": row.lives_lost_to_predators,
        }
        return {
            "class": "ours" if self.is_ours(row) else f"{kind} {row.class_number}",
            "turtle": row.turtle,
            "turtle_name": row.turtle_name,
            "world": row.world,
            "half": row.leg,
            "generation": row.leg,
            "parent": row.parent,
            "temperament": row.temperament.value,
            "boldness": row.boldness,
            "start": row.start,
            "outcome": "died" if row.died else row.end.value if row.end else HATCHED,
            "cause": row.end.value if row.end and row.died else None,
            **(played if row.played else dict.fromkeys(played)),
            "founder": row.founder,
            "young": row.young,
        }


def _fate(row: Row) -> object:
    return _("No verdict") if row.end in (None, End.LEFT) else ENDS[row.end or End.STOPPED]
