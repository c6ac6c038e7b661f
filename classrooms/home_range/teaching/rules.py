"""Which rules of Home Range hold in a season, for the one text that screens and paper share."""

from collections.abc import Collection

from classrooms.home_range.screens.setting_words import RULES
from games.contract import Json
from games.home_range.settings import Event, Settings


def in_force(settings: Settings, come: Collection[Event] = ()) -> Json:
    """The context of `rules_text.html`. A rule that an event brings holds once that event has come."""
    holding = {
        **{key: value for key, value in settings.to_json().items() if key != "events"},
        "building": settings.building,
        "settling": not settings.building,
        "roads": settings.road or Event.NEW_ROAD in come,
        "has_culverts": settings.road and (settings.culverts > 0 or Event.UNDERPASS in come),
        "sickness": settings.disease or Event.OUTBREAK in come,
        "has_events": bool(settings.events),
    }
    return {**holding, "sections": [rule for rule in RULES if any(map(holding.get, rule.holds_with))]}


def brought_by(event: Event, settings: Settings) -> list[str]:
    """The rules that come into force with it, by the names of their templates in `home_range/rules/`."""
    before, after = in_force(settings), in_force(settings, [event])
    parts = {"roads": "roads", "has_culverts": "culverts", "sickness": "sickness"}
    return [part for key, part in parts.items() if after[key] and not before[key]]
