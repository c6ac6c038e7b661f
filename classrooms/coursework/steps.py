"""What a kind of step offers a guided lesson, and what a game offers its steps.

A kind is a subclass of `Step`, in a module of its own, with its templates. Its fields are its keys in a
lesson's document. Shared code asks the step, and never which kind it is.
"""

from collections.abc import Sequence, Sized
from enum import StrEnum
from typing import Annotated, ClassVar, Protocol

from django.utils.translation import gettext
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from classrooms.common.charts.shapes import Chart
from classrooms.common.spreadsheets import Table
from classrooms.common.text import Text
from classrooms.coursework.kinds import Kind
from classrooms.live.stage import Stage
from classrooms.models import Player
from classrooms.models.coursework import QUESTION_LENGTH
from classrooms.models.seasons import PROMPT_LENGTH
from games.contract import Json

WORDS_LENGTH = 2000


class Part(BaseModel):
    """Of a lesson's document."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class BuiltIn(Part):
    """Our own words, which each reader gets in their language. A teacher's are a plain string."""

    built_in: str = Field(min_length=1, max_length=WORDS_LENGTH)

    def __str__(self) -> str:
        return gettext(self.built_in)


Words = Annotated[str, StringConstraints(max_length=WORDS_LENGTH)] | BuiltIn
Question = Annotated[str, StringConstraints(pattern=r"\S", max_length=QUESTION_LENGTH)] | BuiltIn
Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=PROMPT_LENGTH)]


def untranslated(words: Words) -> str:
    return words.built_in if isinstance(words, BuiltIn) else words


def step(id: str, kind: str, minutes: int, prompt: Json, **more: object) -> Json:
    """A step of a built-in lesson, as its document has it."""
    return {"id": id, "kind": kind, "minutes": minutes, "prompt": prompt, **more}


class Layout(StrEnum):
    GAME = "game"
    """The game's own screens. In any other, they are hidden and the game waits."""
    NARROW = "narrow"
    WIDE = "wide"


class Step(Part):
    id: Name
    """Answers and marks are stored under it, so it never changes."""
    kind: Name
    prompt: Question
    """Its main question, as it is asked now."""
    for_younger: Question | None = None
    for_older: Question | None = None
    """What the lesson came with for each level, where `prompt` may differ from it."""
    skipped: bool = False
    minutes: int = Field(default=0, ge=0, le=600)
    text: Words = ""
    """What the screens say before the question."""
    picture: str = Field(default="", pattern=r"^(art(/[a-z0-9_-]+)+\.svg)?$")
    source: str = Field(default="", max_length=WORDS_LENGTH)

    say: Words = ""
    good: Words = ""
    misconception: Words = ""
    """These three are for the teacher alone."""

    name: ClassVar[str]
    """Its `kind` in a document. Stored lessons hold it, so it never changes."""
    label: ClassVar[Text]
    layout: ClassVar[Layout] = Layout.WIDE
    asks: ClassVar[Kind | None] = None
    """The kind of its prompt, whose details are this kind's own fields."""
    counts: ClassVar[bool] = False
    """Its points go into the gradebook, unless the teacher says otherwise."""

    front_template: ClassVar[str] = "lessons/step.html"
    """Pushed to the projector and the dashboard. Another extends this one."""
    evidence_template: ClassVar[str] = "lessons/charts.html"
    """What that may fetch, as it is too slow to push."""
    work_template: ClassVar[str] = ""
    """What a student's page fetches, to go under the question."""

    @property
    def opens_legs(self) -> int:
        """The game may be played in this step until that leg is over."""
        return 0

    @property
    def shows(self) -> tuple[str, ...]:
        """The charts of the class's evidence that it puts before students."""
        return ()

    def context(self, stage: Stage, steps: Sequence["Step"], player: Player | None) -> dict[str, object]:
        """More for its fetched templates. `steps` are the whole lesson's, and a teacher has no player."""
        return {}

    def download(self, stage: Stage) -> Table | None:
        """The data that students may take from it."""
        return None

    @property
    def is_written(self) -> bool:
        return bool(self.asks and not self.asks.is_prediction)

    @property
    def is_play(self) -> bool:
        return self.layout is Layout.GAME


class Evidence(Protocol):
    """A class's own results, as its game puts them before students. They hold no real name."""

    @property
    def turtles(self) -> Sized: ...

    @property
    def table(self) -> tuple[list[str], list[list[object]]]:
        """Its headings, and a row for each turtle."""

    def chart(self, name: str) -> Chart | None:
        """None until there are results for it."""

    def reading(self, name: str) -> str:
        """What this class's chart says. For the teacher, as students are asked to find it."""

    def caveats(self, name: str) -> list[str]:
        """What is true of this chart, and can't be seen in it."""

    def file(self) -> Table: ...
