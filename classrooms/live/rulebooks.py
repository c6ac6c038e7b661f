"""The games that a season can be, by the name that it stores.

A game is an installed app with a module `listing`. Its `LISTING` is a `Rulebook`, to which the floors above
add what they need. Shared code asks it, and never which game it has.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import Any

from django.apps import apps
from django.utils.module_loading import module_has_submodule
from django.utils.translation import gettext

from classrooms.common.refusals import Refused
from classrooms.common.text import Text
from classrooms.models import Match, Season, World
from games.contract import Game, Json, TableGame


@dataclass(frozen=True)
class Rulebook:
    name: str
    title: Text
    rules: Game[Any]
    _: KW_ONLY
    earlier_rules: tuple[Game[Any], ...] = ()
    """For the matches that began under them."""
    sequence: Callable[[Season], Any] | None = None
    """Makes the `sequence.Sequence` of a season that has several worlds."""
    check_sequence: Callable[[Json, Json], None] | None = None
    """Raises BadSettings unless that sequence, which a file has given, can go with those settings."""
    company: Callable[[Season, World], int] | None = None
    """How many computer players join someone who plays that world alone. It takes a `GameWithStandIns`."""

    @cached_property
    def has_turns(self) -> bool:
        """A class plays it at tables."""
        return isinstance(self.rules, TableGame)


@cache
def rulebooks() -> Mapping[str, Rulebook]:
    """Loaded when first asked for, as a listing imports its game's views."""
    games = (app for app in apps.get_app_configs() if module_has_submodule(app.module, "listing"))
    found = (import_module(f"{app.name}.listing").LISTING for app in games)
    return {book.name: book for book in found}


def rulebook_of(season: Season) -> Rulebook:
    return rulebooks()[season.game]


def rules_of(season: Season, match: Match) -> Game[Any]:
    book = rulebook_of(season)
    for rules in (book.rules, *book.earlier_rules):
        if rules.rules_version == match.rules_version:
            return rules
    raise Refused(
        gettext("This season was played under rules that this release lacks. Install the newest one.")
    )
