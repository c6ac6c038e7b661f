"""Check: a question that marks itself. A student's page learns the right answer only once theirs is final."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from pydantic import Field, model_validator

from classrooms.coursework import answers
from classrooms.coursework.edits import Choices
from classrooms.coursework.kinds import Kind, choices_of, one_of_its_choices, register
from classrooms.coursework.steps import Layout, Question, Step, Words, untranslated
from classrooms.lessons.partners import on_device
from classrooms.live.stage import Stage
from classrooms.models import Player
from classrooms.models.coursework import Answer, Prompt
from games.contract import Json


def _is_right(prompt: Prompt, value: Mapping[str, Any]) -> bool:
    return bool(value.get("choice") == list(choices_of(prompt))[prompt.details["right"] - 1])


CHOICE = register(
    Kind(
        "choice",
        lambda prompt: {"choice": one_of_its_choices(prompt)},
        rubric=(_("Not the right answer"), _("The right answer")),
        template="lessons/check/choices.html",
        is_brief=True,
        is_right=_is_right,
    )
)


class Option(NamedTuple):
    words: Question
    reply: Words
    is_right: bool
    chosen_by: int


class Check(Step):
    name = "check"
    label = pgettext_lazy("step", "Check")
    about = _("Multiple choice that marks itself, such as an exit ticket.")
    begins_with = {"minutes": 2, "counted": True}
    edits = (Choices("choices", _("Choices"), right="right", replies="replies"),)
    layout = Layout.BESIDE
    asks = CHOICE
    most = 1
    front_template = "lessons/predict/front.html"
    work_template = "lessons/check/work.html"
    answers_template = "lessons/check/tally.html"

    choices: tuple[Question, ...] = Field(default=(), max_length=10)
    right: int = Field(default=0, ge=0)
    """Which of them, from 1. 0 until the teacher has said."""
    replies: tuple[Words, ...] = ()
    """For each choice, why it is right or wrong."""

    @model_validator(mode="after")
    def _can_be_marked(self) -> Self:
        if self.right > len(self.choices):
            raise ValueError(_("there is no choice %(number)d to be the right one") % {"number": self.right})
        if self.replies and len(self.replies) != len(self.choices):
            raise ValueError(_("give a reply for each choice, or for none"))
        return self

    def details(self, for_older: bool) -> Json:
        details = super().details(for_older)
        return {"good": details["choices"][self.right - 1], **details} if self.right else details

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        if player is None:
            given = answers.to(stage.season, self.id).values()
            return {"options": self._options(*(one.answer for one in given)), "all": len(given)}
        # Partners read one screen, so it tells neither until both have answered.
        here = {one.pk for one in on_device(stage, player)}
        found = Answer.objects.filter(prompt__key=self.id, player__in=here).exclude(value={})
        answered = {one.player_id: one for one in found}
        if answered.keys() != here:
            return {}
        options = self._options(answered[player.pk])
        return {
            "own": next((one for one in options if one.chosen_by), None),
            "right": options[self.right - 1],
        }

    def _options(self, *given: Answer) -> list[Option]:
        counts = Counter(one.value["choice"] for one in given)
        replies = self.replies or [""] * len(self.choices)
        return [
            Option(words, reply, number == self.right, counts[untranslated(words)])
            for number, (words, reply) in enumerate(zip(self.choices, replies, strict=True), 1)
        ]
