"""Look: one chart of the class's own results, beside what they predicted, and a question about it."""

from collections.abc import Sequence
from functools import partial

from django.utils.translation import pgettext_lazy

from classrooms.coursework import answers
from classrooms.coursework.kinds import PREDICTION, REMARK, Kind
from classrooms.coursework.steps import Name, Step
from classrooms.live.stage import Stage
from classrooms.models import Player


class Look(Step):
    name = "look"
    label = pgettext_lazy("step", "Look")
    front_template = "lessons/with_charts.html"
    evidence_template = "home_range/look/evidence.html"

    chart: Name
    with_predictions: bool = False
    answered: bool = False
    """Otherwise its question is only talked about."""

    @property
    def asks(self) -> Kind | None:  # type: ignore[override]
        return REMARK if self.answered else None

    @property
    def work_template(self) -> str:  # type: ignore[override]
        return "home_range/look/answered.html" if self.answered else "home_range/look/work.html"

    @property
    def shows(self) -> tuple[str, ...]:
        return (self.chart,)

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        return predictions(stage, steps) if self.with_predictions else {}


def predictions(stage: Stage, steps: Sequence[Step]) -> dict[str, object]:
    """For `look/predicted.html`."""
    for asked in (step for step in steps if step.asks is PREDICTION):
        tallied = partial(answers.predicted, stage.season, asked.id)
        # Before play they still change, with no write to the season.
        if (
            predicted := stage.once(("predicted", asked.id), tallied)
            if stage.season.started_at
            else tallied()
        ):
            question, tally = predicted
            return {"predicted": question, "tally": tally, "most": max(count for _choice, count in tally)}
    return {}
