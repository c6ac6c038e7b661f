"""Which sequence a season has, by what `Season.sequence` holds."""

from classrooms.home_range.sequences.generations import PREDATORS, Generations
from classrooms.home_range.sequences.legs import Legs
from classrooms.models import Season, World
from games.contract import BadSettings, Json
from games.home_range import worlds
from games.home_range.fair_test import HALVES
from games.home_range.generations import ALONE, GENERATIONS
from games.home_range.settings import Settings
from games.home_range.worlds import with_change

COUNTS = {"generations": GENERATIONS, "legs": range(1, 51)}

PROVE = "prove"
"""The kind of step that plays a rescue."""


class Halves(Legs):
    """A fair test: two groups, two worlds, and a swap."""

    @property
    def count(self) -> int:
        return HALVES

    def label_in(self, leg: int, earlier: World) -> str:
        return earlier.label if leg == earlier.leg else worlds.other(earlier.label)


def of(season: Season) -> Legs:
    if is_generations(season):
        return Generations(season)
    return Halves(season) if is_fair_test(season) else Legs(season)


def check(sequence: Json, settings: Json) -> None:
    for key, value in sequence.items():
        if key == "change":
            with_change(Settings.from_json(settings), value)
        elif (key, value) == ("for_step", PROVE):
            continue
        elif key not in COUNTS:
            raise BadSettings(
                "unknown_setting", f"a sequence has change, generations or legs, not {key!r}", key=key
            )
        elif type(value) is not int or value not in COUNTS[key]:
            raise BadSettings(
                "bad_value", f"{key} must be from {COUNTS[key][0]} to {COUNTS[key][-1]}", key=key
            )


def is_generations(season: Season) -> bool:
    return "generations" in season.sequence


def is_fair_test(season: Season) -> bool:
    return "change" in season.sequence and not is_generations(season)


def is_rescue(season: Season) -> bool:
    """A fair test whose worlds differ in their land, and not in their settings."""
    return bool(season.sequence.get("for_step") == PROVE)


def is_experiment(season: Season) -> bool:
    """Its worlds have one result between them."""
    return is_generations(season) or is_fair_test(season)


def company(season: Season, world: World) -> int:
    """Stand-ins, where a lone turtle would spoil what is studied: who has young, and whom predators take."""
    is_needed = is_generations(season) or (season.lesson and any(world.settings[kind] for kind in PREDATORS))
    return ALONE - 1 if is_needed else 0
