"""Look: one chart of the class's own results, beside what they predicted, and a question about it."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classrooms.coursework.edits import OneOf, SetUp, Switch, charts
from classrooms.coursework.kinds import REMARK, Kind
from classrooms.coursework.predictions import predictions
from classrooms.coursework.steps import Name, Step
from classrooms.live.stage import Stage
from classrooms.models import Player
from games.contract import Json


class Look(Step):
    name = "look"
    label = pgettext_lazy("step", "Look")
    about = _("One chart of the class's own results.")
    edits = (
        OneOf("chart", _("Chart"), options=charts, needed=True),
        Switch("answered", _("Students write an answer")),
        Switch("with_predictions", _("Show what the class predicted")),
    )
    front_template = "lessons/with_charts.html"
    evidence_template = "lessons/look/evidence.html"

    chart: Name | None = None
    with_predictions: bool = False
    answered: bool = False
    """Otherwise its question is only talked about."""

    @classmethod
    def fresh(cls, set_up: SetUp, before: Sequence[Step]) -> Json:
        return {"chart": next(iter(set_up.charts), None), "answered": True}

    @property
    def asks(self) -> Kind | None:  # type: ignore[override]
        return REMARK if self.answered else None

    @property
    def work_template(self) -> str:  # type: ignore[override]
        return "lessons/look/answered.html" if self.answered else "lessons/look/work.html"

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        return predictions(stage, steps) if self.with_predictions else {}
