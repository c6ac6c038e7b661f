"""What the worlds and legs of a season are called."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from classrooms.common.grouping import by_key
from classrooms.home_range.screens import titles
from classrooms.home_range.sequences import kinds
from classrooms.live.picture import Marks
from classrooms.live.stage import Playing, Stage
from classrooms.models import Season, World
from games.home_range.settings import Settings
from games.home_range.worlds import CHANGED, CONTROL, LABELS


def pair_names(control: Settings, changed: Settings) -> dict[str, str]:
    if changed.road and not control.road:
        return {CONTROL: _("Without the road"), CHANGED: _("With the road")}
    if control == changed:
        return lettered()
    back, forth = titles.changed(changed, control), titles.changed(control, changed)
    if len(forth) == 1:
        return {CONTROL: back[0], CHANGED: forth[0]}
    return {CONTROL: _("Without the change"), CHANGED: _("With the change")}


def names_in(season: Season, control: Settings, changed: Settings) -> dict[str, str]:
    if kinds.is_rescue(season):
        return {CONTROL: _("Without the rescue"), CHANGED: _("With the rescue")}
    return pair_names(control, changed)


def lettered() -> dict[str, str]:
    return {CONTROL: _("In world A"), CHANGED: _("In world B")}


def names(season: Season, worlds: Iterable[World]) -> dict[int, str]:
    """By id. A lone world has a name only where predators may come and go."""
    found: dict[int, str] = {}
    for own in by_key((world.leg, world) for world in worlds).values():
        settings = [Settings.from_json(world.settings) for world in own]
        if len(own) == len(LABELS):
            pair = names_in(season, *settings)
            found |= {world.pk: pair[world.label] for world in own}
        elif kinds.is_generations(season) and not settings[0].building:
            hunted = settings[0].badgers or settings[0].foxes
            found[own[0].pk] = _("With predators") if hunted else _("Without predators")
        else:
            found[own[0].pk] = ""
    return found


def name_of(stage: Stage, world: World) -> str:
    return stage.this_room("worlds", lambda: names(stage.season, stage.worlds.values()))[world.pk]


def leg_name(season: Season, leg: int) -> str:
    numbers = {"number": leg, "all": kinds.of(season).count}
    if kinds.is_generations(season):
        return _("Generation %(number)d of %(all)d") % numbers
    if kinds.is_fair_test(season):
        return _("First half") if leg == 1 else _("Second half")
    return _("Season %(number)d of %(all)d") % numbers


def is_dealt(stage: Stage) -> bool:
    """Until the start everyone waits in one lobby, and has no world yet."""
    return bool(stage.season.sequence and stage.season.started_at)


def marks(stage: Stage, playing: Playing, own: bool) -> Marks:
    season, world = stage.season, stage.world_of(playing)
    found: Marks = {"world": world.label} if own and world.label and is_dealt(stage) else {}
    if kinds.is_generations(season):
        return {**found, "generation": world.leg}
    return {**found, "half": world.leg} if kinds.is_fair_test(season) else found
