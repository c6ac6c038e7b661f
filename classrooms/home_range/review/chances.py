"""The solver's answers, kept for the next page that asks. NumPy loads with the first of them."""

import threading
from collections.abc import Mapping
from functools import lru_cache
from statistics import fmean, median
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached

from games.chance import Chance
from games.home_range.bots import CarefulBot
from games.home_range.grid import Square
from games.home_range.landscape import Habitat, Landscape
from games.home_range.mixing import variety
from games.home_range.settings import Settings

if TYPE_CHECKING:
    from games.home_range.odds import Odds

KEPT_BYTES = 128_000_000
"""A map takes 1 MB at the default settings, and 47 MB at the largest."""
KEPT_MAPS = 64
BOT_DESIGNS = 9

Rules = tuple[int, int, str, bool]
"""The settings that the solver heeds, in its order."""

# A class opens its debriefs at once: one thread solves, and the others wait for its answer.
_solving = threading.Lock()


def solved(land: Landscape, cards_left: Mapping[Habitat, int], settings: Settings) -> "Odds":
    with _solving:
        return _solved(land, tuple(cards_left.items()), _rules(settings))


def by_start(land: Landscape, settings: Settings) -> dict[Square, float]:
    return _by_start(land, settings.calls, _rules(settings))


def of_design(design: Landscape, settings: Settings) -> float:
    """A home range is as good as its best start."""
    return max(by_start(design, settings).values())


@lru_cache(maxsize=32)
def of_a_bots_design(settings: Settings) -> float:
    """A yardstick that a player can reach, where the best of all designs is unknown."""
    bot = CarefulBot(Chance("yardstick"))
    return median(of_design(bot.lay(seat), settings) for seat in range(BOT_DESIGNS))


def mixing(design: Landscape) -> float:
    """How many of the four habitats are in reach of a tile, on average."""
    return fmean(variety(design, at) for at in design.tiles)


def _rules(settings: Settings) -> Rules:
    return settings.lives, settings.crossing_chance, settings.crossing_from, settings.searching


def _room_for(odds: "Odds") -> int:
    return max(sum(table.nbytes for table in odds.tables), KEPT_BYTES // KEPT_MAPS)


@cached(LRUCache(KEPT_BYTES, _room_for))
def _solved(land: Landscape, cards_left: tuple[tuple[Habitat, int], ...], rules: Rules) -> "Odds":
    from games.home_range.odds import solve_rest

    return solve_rest(land, dict(cards_left), *rules)


@lru_cache(maxsize=1024)
def _by_start(land: Landscape, calls: int, rules: Rules) -> dict[Square, float]:
    from games.home_range.odds import starting_odds

    return starting_odds(land, calls, *rules)
