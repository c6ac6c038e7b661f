"""What the class predicted, for a later step to show beside the results."""

from collections.abc import Sequence
from functools import partial

from classrooms.coursework import answers
from classrooms.coursework.kinds import PREDICTION
from classrooms.coursework.steps import Step
from classrooms.live.stage import Stage


def predictions(stage: Stage, steps: Sequence[Step]) -> dict[str, object]:
    """For `coursework/steps/predicted.html`."""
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
