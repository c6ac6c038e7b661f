"""Write: a claim, evidence and reasoning, from the class's charts and its table."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from pydantic import Field

from classrooms.common.spreadsheets import Table
from classrooms.coursework.catalogue import listing_of
from classrooms.coursework.edits import SetUp, SomeOf, charts
from classrooms.coursework.evidence import attached
from classrooms.coursework.kinds import ATTACHMENTS, EXPLANATION
from classrooms.coursework.step_bases import STARTERS, Arguing
from classrooms.coursework.steps import Evidence, Name, Step
from classrooms.live import seating
from classrooms.live.stage import Stage
from classrooms.models import Player
from classrooms.models.coursework import Answer
from games.contract import Json


class Write(Arguing):
    name = "write"
    label = pgettext_lazy("step", "Write")
    about = _("A claim, evidence and reasoning, for you to mark.")
    edits = (STARTERS, SomeOf("charts", _("Charts"), options=charts))
    asks = EXPLANATION
    attaches = True
    work_template = "lessons/write/work.html"

    charts: tuple[Name, ...] = Field(default=(), max_length=10)

    @classmethod
    def fresh(cls, set_up: SetUp, before: Sequence[Step]) -> Json:
        has_played = any(step.is_play for step in before)
        return {"minutes": 8, "charts": list(set_up.charts)[:2] if has_played else []}

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        if not player:
            return {}
        debrief = "" if seating.has_more_to_play(stage, player) else listing_of(stage.season).debrief_route
        answer = player.answers.filter(prompt__key=self.id).select_related("prompt").first()
        return {
            "debrief": debrief,
            "attached": answer and attached(stage.season, answer),
            **self._own(steps, player, answer),
        }

    def _own(self, steps: Sequence[Step], player: Player, answer: Answer | None) -> dict[str, object]:
        """The chart that they made in the latest step for that, and the one that they have attached."""
        before = steps[: steps.index(self)] if self in steps else ()
        if not (maker := next((step for step in reversed(before) if step.makes), None)):
            return {}
        own = answer and answer.value.get(maker.makes)
        title = answer and own and ATTACHMENTS[maker.makes](answer.prompt).title(own)
        return {"maker": maker, "begun": maker.made_by(player), "own_attached": title}

    def download(self, stage: Stage, evidence: Evidence) -> Table:
        return evidence.file()
