"""Which sequence a season has, by what `Season.sequence` holds."""

from classrooms.home_range.sequences.generations import PREDATORS, Generations
from classrooms.home_range.sequences.halves import Halves
from classrooms.home_range.sequences.legs import Legs
from classrooms.models import Season, World
from games.home_range.generations import ALONE


def of(season: Season) -> Legs:
    if is_generations(season):
        return Generations(season)
    return Halves(season) if is_fair_test(season) else Legs(season)


def is_generations(season: Season) -> bool:
    return "generations" in season.sequence


def is_fair_test(season: Season) -> bool:
    return "change" in season.sequence and not is_generations(season)


def is_experiment(season: Season) -> bool:
    """Its worlds have one result between them."""
    return is_generations(season) or is_fair_test(season)


def company(season: Season, world: World) -> int:
    """Stand-ins, where a lone turtle would spoil what is studied: who has young, and whom predators take."""
    is_needed = is_generations(season) or (season.lesson and any(world.settings[kind] for kind in PREDATORS))
    return ALONE - 1 if is_needed else 0
