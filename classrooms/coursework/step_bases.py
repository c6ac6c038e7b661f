"""What kinds of step in several games have in common."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from django.utils.translation import gettext_lazy as _

from classrooms.coursework import answers
from classrooms.coursework.edits import Boxes, Switch
from classrooms.coursework.kinds import PREDICTION, REMARK, Kind
from classrooms.coursework.steps import Step, Words
from classrooms.live.stage import Stage

ANSWERED = Switch("answered", _("Students write an answer"))
STARTERS = Boxes(
    "starters",
    _("Sentence starters"),
    labels=(_("Claim"), _("Evidence"), _("Reasoning")),
    older="older_starters",
)


class Presenting(Step):
    """It puts something before students, and may ask for a short answer."""

    answer_kind: ClassVar[Kind] = REMARK
    shown_template: ClassVar[str] = ""
    """What a student's page has above the box, or without one."""

    answered: bool = False
    """Otherwise its question is only talked about."""

    @property
    def asks(self) -> Kind | None:  # type: ignore[override]
        return self.answer_kind if self.answered else None

    @property
    def work_template(self) -> str:  # type: ignore[override]
        return "coursework/steps/work.html" if self.answered else self.shown_template


class Arguing(Step):
    """A claim, evidence and reasoning."""

    counts = True
    front_template = "coursework/steps/arguing.html"

    starters: tuple[Words, Words, Words] | None = None
    """For the claim, the evidence and the reasoning."""
    older_starters: tuple[Words, Words, Words] | None = None


def predictions(stage: Stage, steps: Sequence[Step]) -> dict[str, object]:
    """What the class predicted, for a later step's `coursework/steps/predicted.html`."""
    for asked in (step for step in steps if step.asks is PREDICTION):
        tallied = partial(answers.predicted, stage.season, asked.id)
        # Before play they still change, with no write to the season.
        predicted = stage.once(("predicted", asked.id), tallied) if stage.season.started_at else tallied()
        if predicted:
            question, tally = predicted
            return {"predicted": question, "tally": tally, "most": max(count for _choice, count in tally)}
    return {}
