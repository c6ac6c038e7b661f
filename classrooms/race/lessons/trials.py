"""A student's trials with the model: how they are stored, and what is said of each."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Annotated, Any, Literal

from django import forms
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from pydantic import Field, TypeAdapter, ValidationError

from classrooms.common.numbers import decimal, grouped, rounded, whole
from classrooms.common.refusals import Malformed
from classrooms.common.spreadsheets import Cell, Table
from classrooms.coursework.fields import Drawn
from classrooms.coursework.steps import Part
from games.race.population import TABLE, UNCHANGED, Counts, LifeStage, Population

YEARS, TURTLES = 50, 1000
MOST_TRIALS = 20
BOOM = 10
"""Times its start, beyond which a population is no forecast."""
VISIBLE = 0.005
"""The share of a line's height from which a move in it can be seen."""
PLACES = 4
"""Of a survival, as in the paper's table, and of growth."""

STAGES = {
    LifeStage.EGGS: gettext_lazy("Eggs and hatchlings"),
    LifeStage.SMALL_JUVENILES: gettext_lazy("Small juveniles"),
    LifeStage.LARGE_JUVENILES: gettext_lazy("Large juveniles"),
    LifeStage.SUBADULTS: gettext_lazy("Subadults"),
    LifeStage.NOVICE_BREEDERS: gettext_lazy("First-time breeders"),
    LifeStage.FIRST_REMIGRANTS: gettext_lazy("Returning breeders"),
    LifeStage.MATURE_BREEDERS: gettext_lazy("Mature breeders"),
}
GUESSES = {"shrinks": gettext_lazy("It keeps shrinking"), "stops": gettext_lazy("It stops shrinking")}


class Trend(StrEnum):
    SHRINKS = "shrinks"
    LEVEL = "level"
    GROWS = "grows"


class Run:
    """What the model makes of some survivals. Its words follow from its figures as they are shown."""

    def __init__(self, survival: Counts) -> None:
        self.population = Population(survival)

    @cached_property
    def counts(self) -> list[Counts]:
        return self.population.over(YEARS, TURTLES)

    @cached_property
    def totals(self) -> list[int]:
        return [whole(sum(counts)) for counts in self.counts]

    @property
    def growth(self) -> float:
        return rounded(self.population.growth, PLACES)

    @property
    def trend(self) -> Trend:
        return Trend.SHRINKS if self.growth < 1 else Trend.GROWS if self.growth > 1 else Trend.LEVEL

    @property
    def meanwhile(self) -> str:
        """Blank, unless the line can be seen to go against the trend while the stages settle."""
        moves, gain = [b - a for a, b in pairwise(self.totals)], self.totals[-1] - TURTLES
        visible = VISIBLE * max(self.totals)
        rises = gain > 0 or sum(move for move in moves if move > 0) > visible
        falls = gain < 0 or -sum(move for move in moves if move < 0) > visible
        said = []
        if self.trend is Trend.GROWS and falls:
            said.append(_("The line falls for some years, as a change takes time to reach every stage."))
            said += [_("By year 50 it is not yet back at its start.")] * (gain < 0)
        elif self.trend is Trend.SHRINKS and rises:
            said.append(_("The line rises for some years, as a change takes time to reach every stage."))
            said += [_("In year 50 it is still above its start.")] * (gain > 0)
        elif self.trend is Trend.LEVEL and (rises or falls):
            said.append(_("The line moves for some years, as a change takes time to reach every stage."))
        if self.totals[-1] > BOOM * TURTLES:
            said.append(
                _("No real population grows like this for long. The model has endless food and room.")
            )
        return " ".join(said)

    @property
    def change(self) -> str:
        """Such as “Large juveniles 77%”."""
        changes = self.population.changes.items()
        return ", ".join(f"{STAGES[stage]} {brief(100 * s)}%" for stage, s in changes) or _("No change")

    @property
    def at_the_end(self) -> str:
        return grouped(self.totals[-1])

    @property
    def factor(self) -> str:
        return decimal(self.growth, PLACES)

    @property
    def outcome(self) -> str:
        return {Trend.SHRINKS: _("Shrinks"), Trend.LEVEL: _("Stays level"), Trend.GROWS: _("Grows")}[
            self.trend
        ]

    @property
    def in_the_long_run(self) -> str:
        return {
            Trend.SHRINKS: _("In the long run, the population shrinks."),
            Trend.LEVEL: _("In the long run, the population stays level."),
            Trend.GROWS: _("In the long run, the population grows."),
        }[self.trend]


run_of = lru_cache(256)(Run)
BASELINE = Run(UNCHANGED.survival)


class Trial(Part):
    """As it is stored. Its figures are worked out from it."""

    survival: tuple[Annotated[float, Field(ge=0, le=1)], ...] = Field(
        min_length=len(TABLE), max_length=len(TABLE)
    )
    guess: Literal["shrinks", "stops"]

    @property
    def run(self) -> Run:
        return run_of(self.survival)

    @property
    def guessed(self) -> str:
        return str(GUESSES[self.guess])

    @property
    def guessed_right(self) -> bool:
        return (self.guess == "shrinks") == (self.run.trend is Trend.SHRINKS)

    @property
    def alone(self) -> str:
        """As it is attached."""
        return stored([self])


_TRIALS = TypeAdapter[list[Trial]](Annotated[list[Trial], Field(max_length=MOST_TRIALS)])


def read(text: str) -> list[Trial]:
    """Raises Malformed."""
    try:
        return _TRIALS.validate_json(text or "[]", strict=True)
    except ValidationError as error:
        raise Malformed(_("These trials can't be read. Reload the page.")) from error


def stored(trials: Sequence[Trial]) -> str:
    return _TRIALS.dump_json(list(trials)).decode() if trials else ""


def typed(survivals: Mapping[str, str], guess: str, in_hundred: bool) -> Trial:
    """A control that shows the table's figure, however rounded, leaves it as it is. Raises Malformed."""
    changes, most = {}, 100 if in_hundred else 1
    for stage, text in survivals.items():
        if stage not in TABLE:
            raise Malformed(_("The model has no stage “%(stage)s”.") % {"stage": stage[:40]})
        figure, name = text.strip().replace(",", "."), STAGES[LifeStage(stage)]
        if not re.fullmatch(r"\d{1,3}\.?|\d{0,3}\.\d{1,20}", figure, re.ASCII) or float(figure) > most:
            refusal = _("%(stage)s: survival is a number from 0 to %(most)d.")
            raise Malformed(refusal % {"stage": name, "most": most})
        if not (in_hundred and float(figure) == whole(100 * TABLE[LifeStage(stage)].survival)):
            changes[stage] = rounded(float(figure) / most, PLACES)
    population = Population.changed(changes)
    if not population.changes:
        raise Malformed(_("Change a survival first."))
    if guess not in GUESSES:
        raise Malformed(_("Choose your guess first."))
    return Trial.model_validate({"survival": population.survival, "guess": guess})


def added(trials: list[Trial], new: Trial) -> tuple[list[Trial], int]:
    """With its place. One that was run before keeps its guess, as nobody guesses what they have seen."""
    for place, trial in enumerate(trials):
        if trial.survival == new.survival:
            return trials, place
    if len(trials) >= MOST_TRIALS:
        raise Malformed(_("Your table holds %(count)d trials. Remove one first.") % {"count": MOST_TRIALS})
    return [*trials, new], len(trials)


def file(trials: Sequence[Trial]) -> Table:
    """A row for each trial and year. Trial 0 is the unchanged population."""
    columns = ["trial", "year", "turtles", *TABLE, "growth", *(f"survival_{stage}" for stage in TABLE)]
    rows: list[list[Cell]] = []
    for number, run in enumerate([BASELINE, *(trial.run for trial in trials)]):
        for year, counts in enumerate(run.counts):
            figures = (rounded(count, PLACES) for count in (sum(counts), *counts))
            rows.append([number, year, *figures, run.growth, *run.population.survival])
    return Table("loggerheads", columns, rows)


def brief(value: float) -> str:
    """Without zeros at its end."""
    return number_format(f"{rounded(value, PLACES):.{PLACES}f}".rstrip("0").rstrip("."))


class TrialsField(Drawn):
    template = "race/try_it/figure.html"

    def validate(self, value: Any) -> None:
        try:
            read(value)
        except Malformed as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def title(self, value: str) -> str:
        trials = read(value)
        if len(trials) == 1:
            return trials[0].run.change
        return ngettext("%(count)d trial", "%(count)d trials", len(trials)) % {"count": len(trials)}

    in_brief = title

    def in_words(self, value: str) -> str:
        told = _("%(change)s. Guess: %(guess)s. Growth factor: %(factor)s. After 50 years: %(count)s.")
        return " | ".join(
            told
            % {"change": t.run.change, "guess": t.guessed, "factor": t.run.factor, "count": t.run.at_the_end}
            for t in read(value)
        )
