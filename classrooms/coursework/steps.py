"""What a lesson is made of. Its words are English here, and are translated as they are shown."""

from dataclasses import dataclass, field

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.contract import Json
from games.home_range.settings import Settings


class Doing(models.TextChoices):
    WONDER = "wonder", pgettext_lazy("step", "Wonder")
    PREDICT = "predict", pgettext_lazy("step", "Predict")
    PLAY = "play", pgettext_lazy("step", "Play")
    LOOK = "look", pgettext_lazy("step", "Look")
    DISCUSS = "discuss", pgettext_lazy("step", "Discuss")
    WRITE = "write", pgettext_lazy("step", "Write")


class Level(models.TextChoices):
    YOUNGER = "younger", _("Ages 11–14")
    OLDER = "older", _("Ages 15–18: adds intervals, and notes on the methods")


@dataclass(frozen=True)
class Step:
    id: str
    """Answers and marks are stored under it, so it never changes, and no other lesson has it."""
    doing: Doing
    minutes: int
    question: str
    for_older: str = ""
    """The question at the older level, where it differs."""
    text: str = ""
    """What the screens say before the question."""
    picture: str = ""
    source: str = ""
    choices: tuple[str, ...] = ()
    last_leg: int = 0
    """A play step lasts until this one is over."""
    chart: str = ""
    with_predictions: bool = False
    starters: tuple[str, ...] = ()
    """For the claim, the evidence and the reasoning."""

    say: str = ""
    good: str = ""
    misconception: str = ""
    """These three are for the teacher alone."""

    @property
    def is_written(self) -> bool:
        return self.doing in (Doing.DISCUSS, Doing.WRITE)

    @property
    def is_answered(self) -> bool:
        return self.is_written or self.doing is Doing.PREDICT


@dataclass(frozen=True)
class Lesson:
    key: str
    icon: str
    title: str
    idea: str
    standards: str
    settings: Settings
    place_seconds: int
    call_seconds: int
    charts: tuple[str, ...]
    """What students write from. `review/evidence.py` makes them."""
    steps: tuple[Step, ...]
    sequence: Json = field(default_factory=dict)
