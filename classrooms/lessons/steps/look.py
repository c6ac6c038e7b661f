"""Look: one chart of the class's own results, beside what they predicted, and a question about it."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classrooms.coursework.edits import OneOf, SetUp, Switch, charts
from classrooms.coursework.step_bases import ANSWERED, Presenting, predictions
from classrooms.coursework.steps import Name, Step
from classrooms.live.stage import Stage
from classrooms.models import Player
from games.contract import Json


class Look(Presenting):
    name = "look"
    label = pgettext_lazy("step", "Look")
    about = _("One chart of the class's own results.")
    edits = (
        OneOf("chart", _("Chart"), options=charts, needed=True),
        ANSWERED,
        Switch("with_predictions", _("Show what the class predicted")),
    )
    front_template = "lessons/with_charts.html"
    evidence_template = "lessons/look/evidence.html"
    shown_template = "lessons/look/work.html"

    chart: Name | None = None
    with_predictions: bool = False

    @classmethod
    def fresh(cls, set_up: SetUp, before: Sequence[Step]) -> Json:
        return {"chart": next(iter(set_up.charts), None), "answered": True}

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        return predictions(stage, steps) if self.with_predictions else {}
