"""The one registry of the kinds of step."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module

from django.apps import apps
from django.utils.module_loading import module_has_submodule

from classrooms.coursework.catalogue import listings
from classrooms.coursework.steps import Step


@cache
def kinds_for(game: str) -> Mapping[str, type[Step]]:
    """By name: the `KINDS` of each installed app's module `steps`, and the game's own from its listing."""
    offering = (app for app in apps.get_app_configs() if module_has_submodule(app.module, "steps"))
    for_any_game = [kind for app in offering for kind in import_module(f"{app.name}.steps").KINDS]
    return {kind.name: kind for kind in (*for_any_game, *listings()[game].steps)}
