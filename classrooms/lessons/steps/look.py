"""Look: one chart of the class's own results, beside what they predicted, and a question about it."""

from collections.abc import Sequence

from django.utils.translation import pgettext_lazy

from classrooms.coursework.kinds import REMARK, Kind
from classrooms.coursework.predictions import predictions
from classrooms.coursework.steps import Name, Step
from classrooms.live.stage import Stage
from classrooms.models import Player


class Look(Step):
    name = "look"
    label = pgettext_lazy("step", "Look")
    front_template = "lessons/with_charts.html"
    evidence_template = "lessons/look/evidence.html"

    chart: Name
    with_predictions: bool = False
    answered: bool = False
    """Otherwise its question is only talked about."""

    @property
    def asks(self) -> Kind | None:  # type: ignore[override]
        return REMARK if self.answered else None

    @property
    def work_template(self) -> str:  # type: ignore[override]
        return "lessons/look/answered.html" if self.answered else "lessons/look/work.html"

    @property
    def shows(self) -> tuple[str, ...]:
        return (self.chart,)

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        return predictions(stage, steps) if self.with_predictions else {}
