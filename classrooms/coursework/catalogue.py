"""A game's whole listing: with what it asks, and how a class looks back on it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, cast

from classrooms.common.spreadsheets import Table
from classrooms.coursework.play_form import PlayForm
from classrooms.coursework.steps import Source, Step
from classrooms.live.rulebooks import rulebooks
from classrooms.models import Season
from classrooms.room.catalogue import Page, RoomListing
from games.contract import Json


@dataclass(frozen=True)
class Questions:
    """Built-in ones are in English."""

    prediction: str
    choices: tuple[str, ...]
    reflections: tuple[str, ...]


class Files(Protocol):
    def files(self) -> dict[str, Callable[[], bytes]]:
        """By file name. Each is made only when it is called for."""

    def by_turtle(self) -> Sequence[Table]:
        """The tables of results that have the column `turtle`."""


@dataclass(frozen=True, kw_only=True)
class Listing(RoomListing):
    questions: Callable[[Season], Questions] | None = None
    built_in: Collection[str] = ()
    """Every text that `questions` can give, in English."""
    review: Page | None = None
    """Without one, the review is the class's answers."""
    debrief_route: str = ""
    lab_route: str = ""
    exports: Callable[[Season], Files] | None = None
    """Without them, a copy of a class's data has the answers and the records."""
    lessons: tuple[Json, ...] = ()
    """The documents of its built-in lessons."""
    steps: tuple[type[Step], ...] = ()
    """The kinds of step that only its lessons have."""
    play_form: type[PlayForm] = PlayForm
    """What a lesson's play step lets a teacher set."""
    evidence: Source = field(default_factory=Source)
    """The charts and the table that its lessons' steps show."""


def listings() -> Mapping[str, Listing]:
    return cast(Mapping[str, Listing], rulebooks())


def listing_of(season: Season) -> Listing:
    return listings()[season.game]
