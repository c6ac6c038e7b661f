"""Try it: each student changes a stage's survival, guesses, and watches 50 years of the population."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classrooms.common.numbers import whole
from classrooms.common.text import Text
from classrooms.coursework import answers, kinds
from classrooms.coursework.edits import Switch
from classrooms.coursework.step_bases import predictions
from classrooms.coursework.steps import Step
from classrooms.coursework.words import built_in
from classrooms.live.stage import Stage
from classrooms.models import Player
from classrooms.models.coursework import Answer, Prompt
from classrooms.race.lessons import trials
from classrooms.race.lessons.trials import GUESSES, STAGES, Trend, Trial, TrialsField
from games.race.population import TABLE, LifeStage

PART = "trials"
HELP = {LifeStage.EGGS: _("Guard the nests"), LifeStage.LARGE_JUVENILES: _("Put escape hatches in the nets")}
"""The two controls of younger students."""


def _parts(prompt: Prompt) -> kinds.Parts:
    return {PART: TrialsField(label=_("Model")), "finding": kinds.brief_box(label=_("What my trials show"))}


TRYING = kinds.register(
    kinds.Kind("trying", _parts, is_brief=True, frames=(_("When more ___ survive, the population ___."),))
)
kinds.ATTACHMENTS[PART] = lambda prompt: TrialsField(label=_("Trial"))


class Control(NamedTuple):
    stage: LifeStage
    name: Text
    years: int
    eggs: int
    survival: str
    in_hundred: int
    help: Text


class Tried(NamedTuple):
    stages: str
    students: int
    stopped: int
    """Of those students, how many stopped the decline that way."""


class TryIt(Step):
    name = "try_it"
    label = pgettext_lazy("step", "Try it")
    about = _("Trials with a model of a sea turtle population.")
    begins_with = {"minutes": 10, "prompt": built_in("Which help stops the population from shrinking?")}
    edits = (Switch("with_predictions", _("Show what the class predicted")),)
    in_any_game = True
    follows_play = False
    asks = TRYING
    makes = PART
    made_label = _("My trials")
    attached_label = _("Attached trial:")
    front_template = "race/try_it/front.html"
    evidence_template = maker_template = "race/try_it/maker.html"
    work_template = "race/try_it/work.html"
    answers_template = "race/try_it/answers.html"

    with_predictions: bool = False

    @property
    def most_trials(self) -> int:
        return trials.MOST_TRIALS

    @property
    def controls(self) -> list[Control]:
        return [
            Control(stage, STAGES[stage], years, eggs, trials.brief(s), whole(100 * s), HELP.get(stage, ""))
            for stage, (years, s, eggs) in TABLE.items()
        ]

    def made_by(self, player: Player) -> str:
        """Partners try things together, so one who has no trials begins with the other's."""
        theirs = Answer.objects.filter(player__in=player.team.filter(removed=False), prompt__key=self.id)
        made = {one.player_id: one.value[PART] for one in theirs.order_by("pk") if PART in one.value}
        return str(made.get(player.pk) or next(iter(made.values()), ""))

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        return {
            "maker": self,
            "guesses": GUESSES,
            "begun": self.made_by(player) if player else "",
            "tried": lambda: self._tried(stage),
            **(predictions(stage, steps) if self.with_predictions else {}),
        }

    def _tried(self, stage: Stage) -> list[Tried]:
        """By the stages that were changed together, the commonest first."""
        alike: dict[tuple[LifeStage, ...], list[tuple[int, Trial]]] = defaultdict(list)
        for player, one in answers.to(stage.season, self.id).items():
            for trial in trials.read(one.answer.value.get(PART, "")):
                alike[tuple(trial.run.population.changes)].append((player, trial))
        found = (
            Tried(
                " + ".join(str(STAGES[one]) for one in stages),
                len({player for player, _trial in own}),
                len({player for player, trial in own if trial.run.trend is not Trend.SHRINKS}),
            )
            for stages, own in alike.items()
        )
        return sorted(found, key=lambda one: -one.students)
