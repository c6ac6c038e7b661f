"""Chart: each student picks a measure and a grouping, says what they expect, and then sees the means."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from pydantic import AfterValidator, Field, ValidationError

from classrooms.common.grouping import by_key
from classrooms.coursework import answers, kinds
from classrooms.coursework.edits import Box, OneOf, SetUp, SomeOf, Switch, charts
from classrooms.coursework.fields import Drawn
from classrooms.coursework.step_bases import predictions
from classrooms.coursework.steps import Name, Part, Step, Words
from classrooms.coursework.words import shown
from classrooms.home_range.lessons.chart_choices import GROUPINGS, MEASURES
from classrooms.live.stage import Stage
from classrooms.models import Player
from classrooms.models.coursework import Prompt
from games.home_range.fair_test import REDEALINGS

PART = "own_chart"
SAME = "same"
_ALL = gettext_lazy("With none ticked, they get all that the play gives.")


def _among(names: Iterable[str]) -> AfterValidator:
    known = list(names)

    def check(name: str) -> str:
        if name not in known:
            said = {"name": name, "known": ", ".join(filter(None, known))}
            raise ValueError(_("“%(name)s” is unknown: choose from %(known)s") % said)
        return name

    return AfterValidator(check)


class Choice(Part):
    """A student's chart as it is stored. Its figures are worked out from the data that it names."""

    data: str = Field(pattern=r"^[0-9a-f]{1,64}$")
    """The version of the evidence."""
    mine: tuple[int, ...] = Field(default=(), max_length=100)
    measure: Annotated[str, _among(MEASURES)]
    by: Annotated[str, _among(["", *GROUPINGS])] = ""
    expected: str = Field(default="", max_length=40)
    """The key of the group whose mean they expected to be highest."""
    expected_words: str = Field(default="", max_length=200, pattern=r"^[^\x00-\x1f]*$")
    """That group, as their screen named it."""
    revealed: bool = False
    shuffles: int = Field(default=0, ge=0, le=REDEALINGS)

    @property
    def title(self) -> str:
        measure = str(MEASURES[self.measure].label)
        if not self.by:
            return measure
        return _("{measure}, grouped by: {by}").format(measure=measure, by=GROUPINGS[self.by])

    @property
    def expectation(self) -> str:
        return _("About the same") if self.expected == SAME else self.expected_words


class ChartField(Drawn):
    template = "home_range/own_chart/figure.html"

    def validate(self, value: Any) -> None:
        try:
            if value:
                Choice.model_validate_json(value, strict=True)
        except ValidationError as error:
            raise forms.ValidationError(_("This chart can't be read. Reload the page.")) from error

    def title(self, value: str) -> str:
        return Choice.model_validate_json(value).title

    def in_words(self, value: str) -> str:
        choice = Choice.model_validate_json(value)
        expected = _("Expected highest: {expected}.").format(expected=choice.expectation)
        return f"{choice.title}. {expected}" if choice.expected else choice.title


def _chart(prompt: Prompt) -> ChartField:
    return ChartField(label=_("Own chart"))


def _parts(prompt: Prompt) -> kinds.Parts:
    finding = kinds.brief_box(label=_("What the chart shows"))
    finding.widget.attrs["placeholder"] = shown(prompt.details.get("starter", ""))
    return {PART: _chart(prompt), "finding": finding}


CHARTING = kinds.register(
    kinds.Kind("charting", _parts, is_brief=True, frames=(gettext_lazy("My chart shows that ___."),))
)
kinds.ATTACHMENTS[PART] = _chart


class Chosen(NamedTuple):
    title: str
    students: int
    expectations: list[tuple[str, int]]


class OwnChart(Step):
    name = "chart"
    label = pgettext_lazy("step", "Chart")
    about = gettext_lazy("Each student makes a chart of the class's results.")
    begins_with = {"minutes": 6}
    edits = (
        Box("starter", gettext_lazy("Sentence starter"), older="older_starter"),
        Switch("with_predictions", gettext_lazy("Show what the class predicted")),
        OneOf("chart", gettext_lazy("The class's own result"), options=charts, folded=True),
        SomeOf(
            "measures",
            gettext_lazy("What they may measure"),
            options={name: one.label for name, one in MEASURES.items()},
            hint=_ALL,
            folded=True,
        ),
        SomeOf(
            "groupings", gettext_lazy("What they may group by"), options=GROUPINGS, hint=_ALL, folded=True
        ),
    )
    asks = CHARTING
    attaches = True
    makes = PART
    front_template = "home_range/own_chart/front.html"
    evidence_template = "home_range/own_chart/evidence.html"
    work_template = "home_range/own_chart/work.html"
    answers_template = "home_range/own_chart/answers.html"
    maker_template = "home_range/own_chart/maker.html"

    measures: tuple[Annotated[str, _among(MEASURES)], ...] = ()
    groupings: tuple[Annotated[str, _among(GROUPINGS)], ...] = ()
    """Those that students may choose from. With none, all that the data has."""
    chart: Name | None = None
    """The class's own result, by its finished chart. The teacher reads it, and students get its verdict."""
    starter: Words = ""
    older_starter: Words = ""
    with_predictions: bool = False

    def problems(self, set_up: SetUp, before: Sequence[Step]) -> Iterator[str]:
        if not self.shows and not any(step.is_play for step in before):
            yield _("A chart needs results. Put a Play step before this one.")

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        predicted = predictions(stage, steps) if self.with_predictions else {}
        return {"maker": self, "chosen": lambda: self._chosen(stage), **predicted}

    def _chosen(self, stage: Stage) -> list[Chosen]:
        """The class's charts, the commonest first."""
        stored = (one.answer.value.get(PART) for one in answers.to(stage.season, self.id).values())
        alike = by_key((one.title, one) for one in map(Choice.model_validate_json, filter(None, stored)))
        found = (
            Chosen(title, len(own), Counter(one.expectation for one in own if one.expected).most_common())
            for title, own in alike.items()
        )
        return sorted(found, key=lambda one: -one.students)
