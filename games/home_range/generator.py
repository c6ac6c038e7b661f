"""Landscapes: well-mixed patches on the road's line, in monotonous country."""

from dataclasses import dataclass
from functools import lru_cache

from games.chance import Chance
from games.home_range.grid import HEIGHT, SQUARES, WIDTH, Square, square
from games.home_range.landscape import Culvert, Landscape
from games.home_range.settings import Settings

VERSION = 1


@dataclass(frozen=True)
class Terrain:
    """What a seed fixes, whichever settings are on."""

    rows: tuple[str, ...]
    road_after_column: int
    new_road_after_row: int
    culvert_sites: tuple[Culvert, ...]
    """Every place with room for a culvert, in the order in which they are built."""
    hunting_grounds: tuple[Square, ...]
    """Where a predator may begin."""

    def landscape(self, settings: Settings) -> Landscape:
        if not settings.road:
            return Landscape(self.rows)
        return Landscape(self.rows, self.road_after_column, None, self.culvert_sites[: settings.culverts])


@lru_cache(maxsize=256)
def generate(seed: str) -> Terrain:
    chance = Chance(seed)
    rocks = chance.ranked([at for at in SQUARES if at[0] in "bdgi" and at[1] in "246"], "rocks")[:8]
    letters = iter(chance.shuffled(list("FRBM" * 18), "tiles"))
    texts = ["#" if at in rocks else next(letters) for at in SQUARES]
    rows = tuple(" ".join(texts[row * WIDTH : (row + 1) * WIDTH]) for row in range(HEIGHT))
    sites = tuple((square(5, row), square(6, row)) for row in chance.ranked(range(1, HEIGHT + 1), "culverts"))
    return Terrain(rows, 5, 4, sites, Landscape(rows).tiles)
