"""What the room needs of a game."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import cast

from django.forms import Form
from django.http import HttpRequest, HttpResponse

from classrooms.common.text import Text
from classrooms.live.rulebooks import Rulebook, rulebooks
from classrooms.models import Season
from classrooms.room.screens.contract import Screens

Page = Callable[[HttpRequest, Season], HttpResponse]
Context = Callable[[HttpRequest, Season], dict[str, object]]


@dataclass(frozen=True)
class RoomListing(Rulebook):
    screens: Screens
    _: KW_ONLY
    refusals: Mapping[str, Text] = field(default_factory=dict)
    """A sentence for each `reason` of its own that its rules raise."""
    form: type[Form] | None = None
    """Its settings, for the plain page that sets a season up."""
    offer: str = "room/offer.html"
    """The way to set one up, on a class's page."""
    questions_card: str = ""
    """The dashboard's way to change what a season asks."""
    urls: str = ""
    """A module with routes of its own."""
    around: Context | None = None
    """What its live pages need that no push changes."""
    paper: Page | None = None


def listings() -> Mapping[str, RoomListing]:
    return cast(Mapping[str, RoomListing], rulebooks())


def listing_of(season: Season) -> RoomListing:
    return listings()[season.game]
