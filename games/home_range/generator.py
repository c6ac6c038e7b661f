"""Landscapes: well-mixed patches on the road's line, in monotonous country."""

from dataclasses import asdict, dataclass
from functools import lru_cache
from math import dist

from games.chance import Chance
from games.contract import Json
from games.home_range.grid import HEIGHT, PLACES, SQUARES, WIDTH, Square, column_of, islands, square
from games.home_range.landscape import HABITATS, ROCK, Culvert, Landscape
from games.home_range.mixing import Worth, stirred
from games.home_range.settings import Settings

VERSION = 1

ROCKS, TILES_OF_EACH = 8, 18
ROAD_LINES = (3, 4, 5, 6, 7)
"""The columns that the road may run after, which leave room for half a patch on each side."""
PATCH_MIDDLES = ((2, 6), (2, 6.5), (2, 7), (2.5, 6.5), (2.5, 7), (3, 7))
"""The rows of the two patches' middles. A half lies between two rows."""
PATCH_RADIUS, FRINGE_RADIUS = 1.6, 2.7
"""In wider patches each side of the road is a home by itself, and the road costs little."""
FEWEST_CULVERT_SITES = 6
"""Room for the most culverts that a teacher can set, and an underpass."""

IN_A_PATCH = (0, 2, 6, 14)
ON_THE_FRINGE = (1, 1, 1, 0)
IN_THE_COUNTRY = (3, 2, 1, 0)
SWAPS = 5000

Middle = tuple[float, float]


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
    dug: tuple[Culvert, ...] = ()
    """A rescue's culverts, which are there besides those of the settings."""

    def landscape(self, settings: Settings) -> Landscape:
        if not settings.road:
            return Landscape(self.rows)
        culverts = dict.fromkeys((*self.culvert_sites[: settings.culverts], *self.dug))
        return Landscape(self.rows, self.road_after_column, None, tuple(culverts))

    def to_json(self) -> Json:
        return {key: value for key, value in asdict(self).items() if key != "dug" or value}

    @classmethod
    def from_json(cls, data: Json) -> "Terrain":
        sites, dug = (tuple(map(tuple, data.get(key, ()))) for key in ("culvert_sites", "dug"))
        roads = data["road_after_column"], data["new_road_after_row"]
        return cls(tuple(data["rows"]), *roads, sites, tuple(data["hunting_grounds"]), dug)


@lru_cache(maxsize=256)
def generate(seed: str) -> Terrain:
    chance = Chance(seed)
    road = chance.pick(ROAD_LINES, "road")
    # A crossing is a way out for a trapped turtle, so a road through poor country would raise survival.
    middles = [(road + 0.5, row) for row in chance.pick(PATCH_MIDDLES, "patches")]
    distance = {at: min(dist(PLACES[at], middle) for middle in middles) for at in SQUARES}
    patches = [at for at in SQUARES if distance[at] <= PATCH_RADIUS]
    rocks = _rocks(chance, road, patches)

    tiles = [at for at in SQUARES if at not in rocks]
    dealt = dict(zip(tiles, chance.shuffled(list(HABITATS) * TILES_OF_EACH, "tiles"), strict=True))
    worth = {at: _worth(distance[at]) for at in tiles}
    letters = stirred(dealt, worth, SWAPS, chance, "swaps")
    texts = [letters.get(at, ROCK) for at in SQUARES]
    return Terrain(
        rows=tuple(" ".join(texts[row * WIDTH : (row + 1) * WIDTH]) for row in range(HEIGHT)),
        road_after_column=road,
        new_road_after_row=_row_through(chance.pick(middles, "new road")),
        culvert_sites=tuple(chance.shuffled(_culvert_sites(road, rocks), "culverts")),
        hunting_grounds=tuple(patches),
    )


def _worth(distance: float) -> Worth:
    if distance <= PATCH_RADIUS:
        return IN_A_PATCH
    return ON_THE_FRINGE if distance <= FRINGE_RADIUS else IN_THE_COUNTRY


def _rocks(chance: Chance, road: int, patches: list[Square]) -> set[Square]:
    """Out in the country, and never so that they wall a tile in, even with the road's help."""
    west = {at for at in SQUARES if column_of(at) <= road}
    rocks: set[Square] = set()
    for at in chance.ranked((at for at in SQUARES if at not in patches), "rocks"):
        side = west if at in west else set(SQUARES) - west
        with_it = rocks | {at}
        if len(islands(side - with_it)) == 1 and len(_culvert_sites(road, with_it)) >= FEWEST_CULVERT_SITES:
            rocks = with_it
        if len(rocks) == ROCKS:
            break
    return rocks


def _culvert_sites(road: int, rocks: set[Square]) -> list[Culvert]:
    pairs = [(square(road, row), square(road + 1, row)) for row in range(1, HEIGHT + 1)]
    return [pair for pair in pairs if rocks.isdisjoint(pair)]


def _row_through(middle: Middle) -> int:
    """The row that a road through this middle runs after. The middle's own row, if it has one, goes bare."""
    return int(middle[1])
