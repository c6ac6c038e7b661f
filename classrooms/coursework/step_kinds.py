"""The one registry of the kinds of step."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module

from django.apps import apps
from django.utils.module_loading import module_has_submodule

from classrooms.coursework.catalogue import listings
from classrooms.coursework.steps import Layout, Step
from classrooms.models import Season


@cache
def kinds_for(game: str) -> Mapping[str, type[Step]]:
    """By name: the `KINDS` of each app's module `steps`, and the listings' that suit this game."""
    offering = (app for app in apps.get_app_configs() if module_has_submodule(app.module, "steps"))
    for_any_game = [kind for app in offering for kind in import_module(f"{app.name}.steps").KINDS]
    for_any_game += [kind for listing in listings().values() for kind in listing.steps if kind.in_any_game]
    return {kind.name: kind for kind in (*for_any_game, *listings()[game].steps)}


def is_only_asked(season: Season) -> bool:
    """A lesson that has no play step."""
    taught = [kinds_for(season.game)[step["kind"]] for step in season.steps_taught]
    return bool(taught) and all(kind.layout is not Layout.GAME for kind in taught)
