"""A game's whole listing: with what it asks, and how a class looks back on it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import cast

from classrooms.coursework.exports import SeasonFiles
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


@dataclass(frozen=True, kw_only=True)
class Listing(RoomListing):
    questions: Callable[[Season], Questions] | None = None
    built_in: Collection[str] = ()
    """Every text that `questions` can give, in English."""
    review: Page | None = None
    """Without one, the review is the class's answers."""
    figure_styles: str = ""
    figure_pieces: str = ""
    """Templates for the head and the body of a page that may show its figures, such as the marking page."""
    questions_card: str = "coursework/for_dashboard.html"
    debrief_route: str = ""
    lab_route: str = ""
    exports: type[SeasonFiles] = SeasonFiles
    """What a copy of a class's data has of each season."""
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
