"""Play: the class plays one or more of its season's legs."""

from django.utils.translation import pgettext_lazy
from pydantic import Field

from classrooms.coursework.steps import Layout, Step


class Play(Step):
    name = "play"
    label = pgettext_lazy("step", "Play")
    layout = Layout.GAME

    last_leg: int = Field(default=1, ge=1)
    """The step lasts until this one is over."""

    @property
    def opens_legs(self) -> int:
        return self.last_leg
