"""What a kind of step offers a guided lesson, and what a game offers its steps.

A kind is a subclass of `Step`, in a module of its own, with its templates. Its fields are its keys in a
lesson's document. Shared code asks the step, and never which kind it is.
"""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import PurePosixPath
from typing import Annotated, ClassVar, NamedTuple, TypeVar

from django.http import Http404
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext, gettext_lazy
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from classrooms.common import web_links
from classrooms.common.charts.shapes import Chart
from classrooms.common.charts.spots import Own
from classrooms.common.sharing import Shared
from classrooms.common.spreadsheets import Table
from classrooms.common.text import Text
from classrooms.coursework.edits import Box, Boxes, Edit, OneOf, SetUp, SomeOf, charts
from classrooms.coursework.kinds import Kind
from classrooms.live.picture import Audience, Parts
from classrooms.live.stage import Stage
from classrooms.live.writing import Writing
from classrooms.models import Player, Season
from classrooms.models.coursework import MOST_POINTS, QUESTION_LENGTH, USUAL_POINTS
from classrooms.models.seasons import PROMPT_LENGTH
from games.contract import Json

WORDS_LENGTH = 2000
LINK_LENGTH = 500
OWN_PICTURE = "own/{}.jpg"
RUBRIC_LINES = 10
Made = TypeVar("Made")


class Part(BaseModel):
    """Of a lesson's document."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class BuiltIn(Part):
    """Our own words, which each reader gets in their language. A teacher's are a plain string."""

    built_in: str = Field(min_length=1, max_length=WORDS_LENGTH)

    def __str__(self) -> str:
        return gettext(self.built_in)


Words = Annotated[str, StringConstraints(max_length=WORDS_LENGTH)] | BuiltIn
Question = Annotated[str, StringConstraints(max_length=QUESTION_LENGTH)] | BuiltIn
Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=PROMPT_LENGTH)]


def untranslated(words: Words) -> str:
    return words.built_in if isinstance(words, BuiltIn) else words


def own_picture_in(picture: str) -> str:
    """The name of a teacher's picture. Blank for one of ours."""
    return PurePosixPath(picture).stem if picture.startswith("own/") else ""


def picture_address(picture: str) -> str:
    name = own_picture_in(picture)
    return reverse("picture", args=[name]) if name else static(picture)


class Layout(StrEnum):
    GAME = "game"
    """The game's own screens. In any other, they are hidden and the game waits."""
    NARROW = "narrow"
    BESIDE = "beside"
    """On a student's wide screen, the boxes stand beside the question."""
    WIDE = "wide"


class Headway(NamedTuple):
    """How far a class has got in a step that has no prompt."""

    counter: str
    state: str
    """When it changes, the dashboard fetches the step's `answers_template` again."""


class Step(Part):
    """One that is half written is valid, so that it can be saved. What it lacks is among its `problems`."""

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
    picture: str = Field(default="", pattern=r"^(art(/[a-z0-9_-]+)+\.svg|own/[0-9a-f]{32}\.jpg)?$")
    picture_shows: Words = ""
    """For those who can't see it."""
    link: str = Field(default="", max_length=LINK_LENGTH)
    """As it was typed. Pages show only `linked`."""
    link_text: Question = ""
    source: str = Field(default="", max_length=WORDS_LENGTH)
    frames: tuple[Words, ...] = Field(default=(), max_length=10)
    """For students with a word bank: a sentence for each box, with `___` for each blank."""
    rubric: tuple[Words, ...] = Field(default=(), max_length=RUBRIC_LINES)
    out_of: int | None = Field(default=None, ge=1, le=MOST_POINTS)
    counted: bool | None = None
    """The teacher's own, in place of its prompt's rubric, of `most` and of `counts`."""

    say: Words = ""
    good: Words = ""
    misconception: Words = ""
    """These three are for the teacher alone."""

    name: ClassVar[str]
    """Its `kind` in a document. Stored lessons hold it, so it never changes."""
    label: ClassVar[Text]
    about: ClassVar[Text] = ""
    """A few words by which a teacher chooses it."""
    edits: ClassVar[tuple[Edit, ...]] = ()
    """Its own fields, as the editor offers them. Those of every step are there already."""
    begins_with: ClassVar[Json] = {}
    """What `fresh` gives, where that is the same in every lesson."""
    in_any_game: ClassVar[bool] = False
    """It is in a game's listing, but needs no play of that game."""
    layout: ClassVar[Layout] = Layout.WIDE
    asks: ClassVar[Kind | None] = None
    """The kind of its prompt. A property, where a field says whether it has one."""
    counts: ClassVar[bool] = False
    """Its points go into the gradebook, unless the teacher says otherwise."""
    attaches: ClassVar[bool] = False
    """An answer may rest on the evidence that it shows, so each version that a student sees there is kept."""
    follows_play: ClassVar[bool] = True
    """A student's page fetches its work again whenever the class's evidence changes."""
    most: ClassVar[int] = USUAL_POINTS
    makes: ClassVar[str] = ""
    """The part of its answer that a later explanation may attach, in place of a finished chart."""
    made_label: ClassVar[Text] = gettext_lazy("My chart")
    attached_label: ClassVar[Text] = gettext_lazy("Attached chart:")
    """How the explanation names that part."""

    maker_template: ClassVar[str] = ""
    """What makes that part, here and beside the explanation."""
    text_template: ClassVar[str] = "coursework/steps/text.html"
    """What stands before the question, on every screen."""
    front_template: ClassVar[str] = "coursework/steps/step.html"
    """Pushed to the projector and the dashboard. Another extends this one."""
    evidence_template: ClassVar[str] = "coursework/steps/charts.html"
    """What that may fetch, as it is too slow to push."""
    work_template: ClassVar[str] = ""
    """What a student's page fetches, to go under the question."""
    answers_template: ClassVar[str] = "coursework/steps/answers.html"
    """What the dashboard fetches as answers come in. It never reaches the projector."""

    @classmethod
    def fresh(cls, set_up: SetUp, before: Sequence["Step"]) -> Json:
        """The fields of one that a teacher has just added. Without a `prompt`, they must write one."""
        return dict(cls.begins_with)

    def problems(self, set_up: SetUp, before: Sequence["Step"]) -> Iterator[str]:
        """A sentence for each thing that can't work. The editor itself checks `edits` and `shows`."""
        yield from ()

    @property
    def opens_legs(self) -> int:
        """The game may be played in this step until that leg is over."""
        return 0

    @property
    def shows(self) -> tuple[str, ...]:
        """The charts of the class's evidence that it puts before students."""
        named: list[str] = []
        for edit in self.edits:
            if isinstance(edit, OneOf) and edit.options is charts and (chosen := getattr(self, edit.name)):
                named += chosen if isinstance(edit, SomeOf) else [chosen]
        return tuple(named)

    @property
    def teaches(self) -> tuple[Words, ...]:
        """The terms that join the word bank from this step on."""
        return ()

    def details(self, for_older: bool) -> Json:
        """What its prompt keeps."""
        stored = self.model_dump(mode="json", exclude_defaults=True)
        kept = {
            key: stored[key] for key in stored if key in ("good", "rubric") or key not in Step.model_fields
        }
        for edit in self.edits:
            if isinstance(edit, Box | Boxes) and (older := kept.pop(edit.older, None)) and for_older:
                kept[edit.name] = older
        return kept

    def context(self, stage: Stage, steps: Sequence["Step"], player: Player | None) -> dict[str, object]:
        """More for its fetched templates. `steps` are the whole lesson's, and a teacher has no player."""
        return {}

    def act(self, stage: Stage, steps: Sequence["Step"], player: Player, sent: Mapping[str, str]) -> Json:
        """Answers its own script, which has posted `act` to the address of the work."""
        raise Http404

    def steer(self, stage: Stage, sent: Mapping[str, str]) -> None:
        """The teacher has posted `act` to the address of its evidence. It may write to `Season.on_show`."""
        raise Http404

    def plays(self, settings: Json) -> tuple[Json, Json] | None:
        """The settings and sequence of a play step that has a game of its own, from its lesson's settings."""
        return None

    def prepare(self, write: Writing) -> None:
        """The teacher turns to any step, or someone who is alone comes to this one."""

    def beside_the_game(self, stage: Stage, audience: Audience) -> Parts:
        """What a play step puts in place of the game's own parts at the front."""
        return {}

    def headway(self, stage: Stage, steps: Sequence["Step"]) -> Headway | None:
        return None

    def why_held(self, stage: Stage, player: Player) -> str:
        """Blank, unless someone who does the lesson alone may not go on yet."""
        return ""

    def made_by(self, player: Player) -> str:
        """The part that it `makes`, as they have left it."""
        made = player.answers.filter(prompt__key=self.id).values_list("value", flat=True).first() or {}
        return str(made.get(self.makes, ""))

    def download(self, stage: Stage, evidence: "Evidence") -> Table | None:
        """The data that students may take from it."""
        return None

    @property
    def marks_itself(self) -> bool:
        return bool(self.asks and self.asks.is_right)

    @property
    def picture_address(self) -> str:
        return picture_address(self.picture) if self.picture else ""

    @property
    def linked(self) -> web_links.WebLink | None:
        return web_links.read(self.link)

    @property
    def left_over(self) -> Json:
        """Blanks for the fields that still hold our words on a question which a teacher has replaced."""
        if isinstance(self.prompt, BuiltIn) or self.is_play:
            return {}
        found: Json = {
            name: "" for name in ("good", "misconception") if isinstance(getattr(self, name), BuiltIn)
        }
        has_our_frames = self.frames and all(isinstance(frame, BuiltIn) for frame in self.frames)
        return {**found, "frames": ()} if has_our_frames and self.is_written else found

    @property
    def is_written(self) -> bool:
        """It takes a student's own words, which the teacher reads as they come."""
        return bool(self.asks and not (self.asks.is_prediction or self.asks.is_right))

    @property
    def is_prediction(self) -> bool:
        return bool(self.asks and self.asks.is_prediction)

    @property
    def is_play(self) -> bool:
        return self.layout is Layout.GAME


class Scope(StrEnum):
    """Whose results a step shows."""

    CLASS = "class"
    ALL = "all"
    """Every class of the assignment."""
    COMPUTERS = "computers"


class Verdict(NamedTuple):
    """What stands under a chart, if its result needs a word."""

    text: str
    needs_more: bool = False
    """It is backwards, unclear or empty, so more classes would help."""


class Waiting(NamedTuple):
    percent: int
    has_stopped: bool = False


@dataclass(frozen=True, eq=False)
class Evidence:
    """Results as a game puts them before students. They hold no real name, and never change.

    They are shared between languages, so words are kept only through `once`. This one is empty.
    """

    _made: Shared = field(default_factory=lambda: Shared(256), kw_only=True)

    @property
    def scope(self) -> Scope:
        return Scope.CLASS

    @property
    def label(self) -> str:
        """Whose they are."""
        return ""

    @property
    def version(self) -> str:
        """Other results have another."""
        return ""

    @property
    def turtles(self) -> Sized:
        return ()

    @property
    def table(self) -> tuple[list[str], list[list[object]]]:
        """Its headings, and a row for each turtle."""
        return [], []

    def once(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """Made once for each language, however many ask at once."""
        return self._made((key, get_language()), make)

    def pools(self, name: str) -> bool:
        """Whether this chart can be of several classes."""
        return False

    def chart(self, name: str) -> Chart | None:
        """None until there are results for it."""
        return None

    def reading(self, name: str) -> str:
        """What this chart says. For the teacher, as students are asked to find it."""
        return ""

    def verdict(self, name: str) -> Verdict:
        return Verdict("")

    def caveats(self, name: str) -> list[str]:
        """What is true of this chart, and can't be seen in it."""
        return []

    def file(self) -> Table:
        return Table("our-turtles", (), [])

    def to_json(self) -> Json:
        """It is stored, so every later release must restore it."""
        return {}


class Source:
    """Of a game's evidence. This one has none."""

    has_computer_classes = False

    def charts(self, settings: Json, sequence: Json) -> Mapping[str, Text]:
        """The titles of those that such a play gives, by name."""
        return {}

    def evidence(self, season: Season, scope: Scope) -> Evidence:
        return Evidence()

    def restored(self, season: Season, version: str, read: Callable[[], Json]) -> Evidence:
        return Evidence()

    def own(self, evidence: Evidence, name: str, seats: Collection[int]) -> list[Own]:
        """Where these seats' turtles are in that chart."""
        return []

    def has_other_classes(self, season: Season) -> bool:
        """With results."""
        return False

    def ask_computers(self, season: Season, for_teacher: bool) -> None:
        """They play in the background, once for all who ask."""
        raise Http404

    def waiting(self, season: Season) -> Waiting | None:
        """None once the computer classes have played."""
        return None
