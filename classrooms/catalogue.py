"""The games that a season can be, by the name that it stores.

A game is an installed app with a module `listing`, whose `LISTING` holds all that the site needs of it.
Shared code asks the listing, and never which game it has.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from django.apps import apps
from django.utils.module_loading import module_has_submodule
from django.utils.translation import gettext as _

from classrooms.refusals import Refused
from classrooms.text import Text
from games.contract import Game, Json

if TYPE_CHECKING:
    from django.forms import Form
    from django.http import HttpRequest, HttpResponse

    from classrooms.coursework.questions import Questions
    from classrooms.coursework.steps import Evidence, Step
    from classrooms.live.sequence import Sequence
    from classrooms.models import Match, Season
    from classrooms.review.archive import Files
    from classrooms.screens.contract import Screens

    Page = Callable[[HttpRequest, Season], HttpResponse]
    Context = Callable[[HttpRequest, Season], dict[str, object]]

HOME_RANGE = "home_range"
RACE = "race"

Part = TypeVar("Part")


@dataclass(frozen=True)
class Listing:
    name: str
    title: Text
    rules: Game[Any]
    screens: "Screens"
    earlier_rules: tuple[Game[Any], ...] = ()
    """For the matches that began under them."""
    refusals: Mapping[str, Text] = field(default_factory=dict)
    """A sentence for each `reason` of its own that its rules raise."""
    sequence: "Callable[[Season], Sequence] | None" = None
    """For a season that has several worlds."""

    form: "type[Form] | None" = None
    """Its settings, for the plain page that sets a season up."""
    offer: str = "teach/offer.html"
    """The way to set one up, on a class's page."""
    urls: str = ""
    """A module with routes of its own."""
    around: "Context | None" = None
    """What its live pages need that no push changes."""

    questions: "Callable[[Season], Questions] | None" = None
    built_in: Collection[str] = ()
    """Every text that `questions` can give, in English."""
    review: "Page | None" = None
    """Without one, the review is the class's answers."""
    review_frame: "Context | None" = None
    """What stands around those answers."""
    debrief_route: str = ""
    lab_route: str = ""
    exports: "Callable[[Season], Files] | None" = None
    """Without them, a copy of a class's data has the answers and the records."""
    paper: "Page | None" = None

    lessons: tuple[Json, ...] = ()
    """The documents of its built-in lessons."""
    steps: "tuple[type[Step], ...]" = ()
    """The kinds of step that only its lessons have."""
    evidence: "Callable[[Season], Evidence] | None" = None
    """The charts and the table that its lessons' steps show."""


@cache
def listings() -> dict[str, Listing]:
    """Loaded when first asked for, as a listing imports its game's views."""
    games = (app for app in apps.get_app_configs() if module_has_submodule(app.module, "listing"))
    found = (import_module(f"{app.name}.listing").LISTING for app in games)
    return {listing.name: listing for listing in found}


def listing_of(season: "Season") -> Listing:
    return listings()[season.game]


def rules_of(season: "Season", match: "Match") -> Game[Any]:
    listing = listing_of(season)
    for rules in (listing.rules, *listing.earlier_rules):
        if rules.rules_version == match.rules_version:
            return rules
    raise Refused(_("This season was played under rules that this release lacks. Install the newest one."))


class ByName(Mapping[str, Part]):
    """One part of each listing that has it."""

    def __init__(self, part: Callable[[Listing], Any]) -> None:
        self._part = part

    def __getitem__(self, name: str) -> Part:
        found: Part | None = self._part(listings()[name])
        if found is None:
            raise KeyError(name)
        return found

    def __iter__(self) -> Iterator[str]:
        return (name for name in listings() if name in self)

    def __len__(self) -> int:
        return sum(1 for _name in self)


GAMES = ByName[Game[Any]](lambda listing: listing.rules)
