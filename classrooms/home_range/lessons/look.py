"""Look: one chart of the class's own results, beside what they predicted."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import pgettext_lazy

from classrooms.coursework.steps import Asks, Name, Step, untranslated
from classrooms.live.stage import Stage
from classrooms.models import Player
from classrooms.models.review import Answer


class Look(Step):
    name = "look"
    label = pgettext_lazy("step", "Look")
    front_template = "lessons/with_charts.html"
    evidence_template = "home_range/look/evidence.html"
    work_template = "home_range/look/work.html"

    chart: Name
    with_predictions: bool = False

    @property
    def shows(self) -> tuple[str, ...]:
        return (self.chart,)

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        for asked in (step for step in steps if self.with_predictions and step.asks is Asks.CHOICE):
            if counts := _predicted_in_class(stage, asked):
                tally = [(choice, counts[untranslated(choice)]) for choice in getattr(asked, "choices", ())]
                return {"predicted": asked.prompt, "tally": tally, "most": max(counts.values())}
        return {}


def _predicted_in_class(stage: Stage, asked: Step) -> Counter[str]:
    """An absentee predicts after the class has played, and is no part of what it expected."""
    present = [
        player.pk
        for player in stage.players.values()
        if not (player.removed or player.is_teacher)
        and not all(stage.matches[seat.match_id].match.solo for seat in stage.seats_of(player))
    ]
    return Counter(Answer.objects.filter(player__in=present, prompt=asked.id).values_list("text", flat=True))
