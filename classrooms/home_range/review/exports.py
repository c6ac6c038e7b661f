"""A season of Home Range as tidy tables and files. Column names and values are the same in every language."""

from collections.abc import Callable
from functools import cached_property

from classrooms.common.numbers import rounded
from classrooms.common.spreadsheets import Cell, Table, csv_bytes, xlsx_bytes
from classrooms.coursework.exports import SeasonFiles, json_lines
from classrooms.home_range.review import chances, field_tests_table
from classrooms.home_range.review.fair_test import FairTest
from classrooms.home_range.review.lineage import Lineage
from classrooms.home_range.review.populations import Member
from classrooms.home_range.review.results import outcomes
from classrooms.home_range.screens.outcomes import Group, Outcome
from classrooms.home_range.sequences import kinds
from classrooms.models import Result
from games.contract import Json, Role
from games.home_range.histories import History, Step
from games.home_range.story import Gap
from games.home_range.turtle import End, Temperament
from games.home_range.worlds import CONTROL

WHO = ("turtle", "season", "turtle_name", "student", "role", "group", "attempt")
RESULT = ("outcome", "cause", "calls_survived", "eggs")
DETAILS = (
    *("last_call", "temperament", "boldness", "joined_call", "start", "last_square", "lives"),
    *("tiles_used", "crossings", "parasites", "attacks", "automatic_moves"),
)
RULED = ("no_verdict", "left_out", "ruled_end", "lives_lost", "losses")
IN_A_SEQUENCE = ("parent", "moves", "times_trapped")
FOR_CHARTS = ("ruled_eggs", "judged", "lives_lost_to_predators")
IN_A_POPULATION = ("in_population", "young", "founder")
HATCHED = "hatched"
MOVE = (
    *("call", "habitat", "events", "move", "from", "to", "automatic", "crossing_safe", "parasite_roll"),
    *("disease_roll", "attacks", "square", "lives", "parasites", "sick", "injured", "eggs", "end"),
)


class Exports(SeasonFiles):
    def files(self) -> dict[str, Callable[[], bytes]]:
        files: dict[str, Callable[[], bytes]] = {
            "turtles.csv": lambda: csv_bytes(self.turtles),
            "moves.csv": lambda: csv_bytes(self.moves),
            "answers.csv": lambda: csv_bytes(self.answers),
            "workbook.xlsx": lambda: xlsx_bytes([self.turtles, self.moves, self.answers, self.settings]),
        }
        if field_tests_table.has_any(self.season):
            files["field-tests.csv"] = lambda: csv_bytes(field_tests_table.table(self.season, self.names))
        if self.season.sequence:
            files["records.jsonl"] = lambda: json_lines(map(_placed_record, self._results))
            return files
        if together := [result.record for result in self._results if not result.match.solo]:
            files["record.json"] = lambda: json_lines(together[:1])
        if alone := [result.record for result in self._results if result.match.solo]:
            files["solo-records.jsonl"] = lambda: json_lines(alone)
        return files

    def by_turtle(self) -> list[Table]:
        tested = [field_tests_table.table(self.season)] if field_tests_table.has_any(self.season) else []
        return [self.turtles, self.moves, *tested]

    @cached_property
    def turtles(self) -> Table:
        sequence, building = bool(self.season.sequence), self.season.settings["mode"] == "build"
        columns: tuple[str, ...] = (
            *(*WHO, *RESULT, *DETAILS, *RULED, *self._places, *IN_A_SEQUENCE * sequence),
            *(*FOR_CHARTS, *("mixing",) * building),
        )
        rows = [
            (
                *(*self._who(o), *_result(o), *_details(o.counted), *_ruled(o), *self._where(o)),
                *(_in_a_sequence(o) if sequence else ()),
                *_for_charts(o),
                *((_mixing(o.history),) if building else ()),
            )
            for o in self._outcomes
        ]
        table = Table("turtles", columns, rows)
        return self._with_the_young(table) if kinds.is_generations(self.season) else table

    @cached_property
    def moves(self) -> Table:
        rows: list[tuple[Cell, ...]] = []
        for outcome in self._outcomes:
            if history := outcome.history:
                who, counted = self._who(outcome), len(outcome.counted.steps if outcome.counted else ())
                where = self._where(outcome)
                rows += [(*who, *_move(history, s), n < counted, *where) for n, s in enumerate(history.steps)]
        return Table("moves", (*WHO, *MOVE, "counted", *self._places), rows)

    @property
    def settings(self) -> Table:
        values = {"seed": self.season.seed, **self.season.settings}
        values |= {f"changed {key}": value for key, value in self.season.sequence.get("change", {}).items()}
        if rescue := kinds.is_rescue(self.season) and FairTest([self.season]).rescue:
            values["rescue culverts"] = ["-".join(ends) for ends in rescue.culverts]
            values["rescue plantings"] = [":".join(planting) for planting in rescue.plantings]
        rows = [
            (number, key, " ".join(value) if isinstance(value, list) else value)
            for number, (key, value) in enumerate(values.items(), 1)
        ]
        return Table("settings", ("number", "setting", "value"), rows)

    @cached_property
    def _outcomes(self) -> list[Outcome]:
        return outcomes(self.season, self._results)

    @cached_property
    def _results(self) -> list[Result]:
        results = Result.objects.filter(match__season=self.season).order_by("match")
        return list(results.select_related("match__world").defer("match__world__plan"))

    def _with_the_young(self, played: Table) -> Table:
        """The family tree also has turtles that have hatched, and have had no season."""
        rows = {
            one.seat.number: dict(zip(played.columns, row, strict=True), in_population=False)
            for one, row in zip(self._outcomes, played.rows, strict=True)
        }
        for population in Lineage(self.season).every_population:
            for generation, members in enumerate(population.generations, 1):
                place: dict[str, Cell] = {"world": population.label or CONTROL, "generation": generation}
                for one in members:
                    if generation > 1 and (one.seat not in rows or (one.outcome and one.outcome.cut_off)):
                        rows[one.seat] = {**self._hatched(one), **place}
                    if one.seat in rows:
                        family = True, population.young.get(one.seat), population.founders[one.seat]
                        rows[one.seat].update(zip(IN_A_POPULATION, family, strict=True))
        columns = (*played.columns, *IN_A_POPULATION)
        return Table(played.name, columns, [tuple(map(rows[n].get, columns)) for n in sorted(rows)])

    def _hatched(self, one: Member) -> dict[str, Cell]:
        role = Role.COMPUTER if one.group is Group.COMPUTERS else Role.STUDENT
        who: tuple[Cell, ...] = one.seat, self.season.code, "", "", role.value, one.group.value, 1
        return {
            **dict(zip(WHO, self._who(one.outcome) if one.outcome else who, strict=True)),
            "outcome": HATCHED,
            "temperament": Temperament.of(one.boldness).value,
            "boldness": one.boldness,
            "left_out": bool(one.outcome and one.outcome.left_out),
            "parent": one.parent,
        }

    @property
    def _places(self) -> tuple[str, ...]:
        leg = "generation" if kinds.is_generations(self.season) else "half"
        return ("world", leg) if self.season.sequence else ()

    def _where(self, outcome: Outcome) -> tuple[Cell, ...]:
        world = outcome.seat.match.world
        return (world.label or CONTROL, world.leg) if self.season.sequence else ()

    def _who(self, outcome: Outcome) -> tuple[Cell, ...]:
        seat, student = outcome.seat, outcome.student if self.names else ""
        about = outcome.role.value, outcome.group.value, seat.match.attempt
        return seat.number, self.season.code, seat.name, student, *about


def _result(outcome: Outcome) -> tuple[Cell, ...]:
    end = outcome.end
    verdict = ("died", end.value) if end.is_loss else (end.value, None)
    if outcome.gap is Gap.DID_NOT_PLAY:
        verdict = outcome.gap.value, None
    return *verdict, outcome.calls_survived, outcome.eggs


def _in_a_sequence(outcome: Outcome) -> tuple[Cell, ...]:
    counted = outcome.counted
    return (counted.parent, counted.moves, counted.times_trapped) if counted else (None,) * len(IN_A_SEQUENCE)


def _for_charts(outcome: Outcome) -> tuple[Cell, ...]:
    return outcome.ruled_eggs, outcome.judged, outcome.lives_lost_to(End.PREDATOR)


def _mixing(history: History | None) -> Cell:
    return rounded(chances.mixing(history.land), 2) if history else None


def _placed_record(result: Result) -> Json:
    world = result.match.world
    return {**result.record, "world": world.label or CONTROL, "leg": world.leg, "alone": result.match.solo}


def _ruled(outcome: Outcome) -> tuple[Cell, ...]:
    losses = " ".join(f"{loss.call}:{loss.cause}" for loss in outcome.losses)
    ruled = outcome.history.end.value if outcome.history else None
    return outcome.gap and outcome.gap.value, outcome.left_out, ruled, outcome.lives_lost, losses


def _details(history: History | None) -> tuple[Cell, ...]:
    if history is None:
        return (None,) * len(DETAILS)
    last = history.last
    return (
        *(max(history.rounds_at_risk, default=0), history.temperament.value, history.boldness),
        *(history.joined_round, history.start, last.at, last.lives),
        *(history.tiles_used, history.crossings, last.parasites, history.attacks, history.automatic_moves),
    )


def _move(history: History, step: Step) -> tuple[Cell, ...]:
    course, after, rolls = history.course, step.after, step.rolls
    return (
        *(step.round, course.deck[step.round - 1].value, " ".join(course.events[step.round])),
        *(step.kind and step.kind.value, step.before.at, step.to, step.auto),
        after.end is not End.ROAD if "crossing" in rolls else None,
        *(rolls.get("parasite"), rolls.get("disease"), " ".join(step.attacks)),
        *(after.at, after.lives, after.parasites, after.sick, after.injured, after.eggs),
        after.end and after.end.value,
    )
