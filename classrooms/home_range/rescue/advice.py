"""Advise: a claim, evidence and reasoning, with one of the team's tested maps attached."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from classrooms.common.numbers import decimal
from classrooms.coursework import kinds
from classrooms.coursework.edits import OneOf, SetUp, charts
from classrooms.coursework.fields import Drawn
from classrooms.coursework.step_bases import STARTERS, Arguing
from classrooms.coursework.steps import Name, Step
from classrooms.home_range.rescue import design, designer, field_tests, lesson, words
from classrooms.home_range.rescue.briefs import brief_of
from classrooms.live.stage import Stage
from classrooms.models import Player
from classrooms.models.coursework import Prompt
from classrooms.models.rescue import FieldTest
from games.contract import Json

PART = "proposal"
RUBRIC = (
    _("No claim, or not about the question"),
    _("A claim alone"),
    _("A claim, with evidence from a field test, whatever its score"),
    _("Also a reason that links the two"),
    _("Also uses the science, or says what the model leaves out"),
)


class AttachedTest(Drawn):
    """A field test's key, and never a proposal: a page could send any, to have it scored."""

    template = "home_range/rescue/attached.html"

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt
        super().__init__(label=_("Map"))

    def validate(self, value: Any) -> None:
        stored = FieldTest.objects.filter(player__season=self.prompt.season_id)
        if value and not (value.isalnum() and stored.filter(key=value).exists()):
            raise forms.ValidationError(str(words.UNREADABLE))

    def title(self, value: str) -> str:
        test = field_tests.with_key(value)
        return _title(test) if test else ""

    def in_words(self, value: str) -> str:
        test = field_tests.with_key(value)
        return f"{_title(test)}. {', '.join(words.projects(test.proposal))}" if test else ""


def _title(test: field_tests.Tested) -> str:
    said = gettext("Test %(number)s: %(score)s turtles")
    return said % {"number": test.number, "score": decimal(test.score.total)}


def _parts(prompt: Prompt) -> kinds.Parts:
    written = kinds.EXPLANATION.parts(prompt)
    return {
        **{name: written[name] for name in ("claim", "evidence", "reasoning")},
        PART: AttachedTest(prompt),
    }


ADVICE = kinds.register(
    kinds.Kind("advice", _parts, RUBRIC, attachments=(PART,), frames=kinds.EXPLANATION.frames)
)


class Advise(Arguing):
    name = "advise"
    label = pgettext_lazy("step", "Advise")
    about = _("A rescue: a claim, evidence and reasoning, with their map attached.")
    begins_with = {"minutes": 9, "prompt": lesson.ADVISE}
    edits = (STARTERS, OneOf("chart", _("Chart"), options=charts))
    asks = ADVICE
    work_template = "home_range/rescue/advice.html"

    chart: Name | None = None
    """Of the class's play, if it has played."""

    def problems(self, set_up: SetUp, before: Sequence[Step]) -> Iterator[str]:
        return design.without_a_design(before)

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        """Someone who came too late to design has nothing to attach, so they get the designer here."""
        if not player:
            return {}
        tests = field_tests.tests_of(stage, player)
        late = {} if tests else designer.opened(stage, player, design.allowed_by(self, steps))
        return {"tests": tests, "best": field_tests.best_of(tests), "brief": brief_of(stage), **late}

    def act(self, stage: Stage, steps: Sequence[Step], player: Player, sent: Mapping[str, str]) -> Json:
        return designer.act(stage, player, design.allowed_by(self, steps), sent)
