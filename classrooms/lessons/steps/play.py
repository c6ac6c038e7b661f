"""Play: the class plays one or more of its season's legs."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext, gettext_noop, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from classrooms.coursework.edits import Number, SetUp
from classrooms.coursework.steps import Layout, Step
from classrooms.coursework.words import built_in
from games.contract import Json


class Play(Step):
    name = "play"
    label = pgettext_lazy("step", "Play")
    about = _("The class plays a game, a fair test or generations.")
    edits = (
        Number(
            "last_leg",
            _("Plays up to part"),
            least=1,
            most=20,
            hint=_("Of halves or generations, where there are several Play steps."),
            folded=True,
        ),
    )
    layout = Layout.GAME

    last_leg: int = Field(default=1, ge=1)
    """The step lasts until this one is over."""

    @classmethod
    def fresh(cls, set_up: SetUp, before: Sequence[Step]) -> Json:
        return {"prompt": built_in(gettext_noop("Play the game.")), "minutes": 12, "last_leg": set_up.legs}

    def problems(self, set_up: SetUp, before: Sequence[Step]) -> Iterator[str]:
        if any(step.opens_legs >= min(self.last_leg, set_up.legs) for step in before):
            yield gettext("The steps before this one leave nothing to play.")

    @property
    def opens_legs(self) -> int:
        return self.last_leg
