"""What kinds of step in several games have in common."""

from typing import ClassVar

from django.utils.translation import gettext_lazy as _

from classrooms.coursework.edits import Boxes, Switch
from classrooms.coursework.kinds import REMARK, Kind
from classrooms.coursework.steps import Step, Words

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
