"""Predict: each student chooses an answer and says why, before play can give it away."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from pydantic import Field

from classrooms.coursework.edits import Choices, Switch
from classrooms.coursework.kinds import PREDICTION
from classrooms.coursework.steps import Layout, Question, Step


class Predict(Step):
    name = "predict"
    label = pgettext_lazy("step", "Predict")
    about = _("They choose what they expect, before play.")
    edits = (Choices("choices", _("Choices")), Switch("asks_why", _("Ask why")))
    layout = Layout.NARROW
    asks = PREDICTION
    front_template = "lessons/predict/front.html"
    work_template = "coursework/steps/work.html"

    choices: tuple[Question, ...] = Field(default=(), max_length=10)
    asks_why: bool = False

    @property
    def is_written(self) -> bool:
        return self.asks_why
