"""Big idea: one card that names what the class has just found, and asks where they saw it."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from pydantic import Field

from classrooms.coursework.edits import Box, Boxes
from classrooms.coursework.kinds import REMARK
from classrooms.coursework.steps import Layout, Name, Question, Step, Words


class Concept(Step):
    name = "concept"
    label = pgettext_lazy("step", "Big idea")
    about = _("A card that names an idea, and a short question.")
    edits = (Box("term", _("The idea's name"), needed=True), Boxes("points", _("Points on the card"), most=5))
    layout = Layout.BESIDE
    asks = REMARK
    text_template = "lessons/concept/card.html"
    work_template = "coursework/steps/work.html"

    term: Question = ""
    """`text` says what it means."""
    icons: tuple[Name, ...] = Field(default=(), max_length=6)
    points: tuple[Question, ...] = Field(default=(), max_length=5)

    @property
    def teaches(self) -> tuple[Words, ...]:
        return (self.term,)
