"""The map: tiles, rocks, roads and culverts, and its JSON form."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from games.contract import Json, RuleError
from games.home_range.grid import HEIGHT, PLACES, SQUARES, WIDTH, Square, column_of, neighbours, row_of


class Habitat(StrEnum):
    FOOD = "food"
    REFUGE = "refuge"
    BASKING = "basking"
    MATES = "mates"

    @property
    def letter(self) -> str:
        return LETTERS[self]


LETTERS = {habitat: habitat.name[0] for habitat in Habitat}
HABITATS = {letter: habitat for habitat, letter in LETTERS.items()}
ROCK, BARE, NO_TILE = "#", "-", "."
DOUBLES = {first + second for first in HABITATS for second in HABITATS if first != second}
TEXTS = {*HABITATS, *DOUBLES, ROCK, BARE, NO_TILE}
KEYS = ("rows", "road_after_column", "road_after_row", "culverts")

Culvert = tuple[Square, Square]


class BadLandscape(RuleError):
    def __init__(self, text: str) -> None:
        super().__init__("bad_landscape", text)


@dataclass(frozen=True)
class Landscape:
    rows: tuple[str, ...]
    road_after_column: int | None = None
    road_after_row: int | None = None
    culverts: tuple[Culvert, ...] = ()

    @cached_property
    def squares(self) -> dict[Square, str]:
        """Each square's text, in reading order."""
        return {
            at: text
            for row, line in enumerate(self.rows)
            for at, text in zip(SQUARES[row * WIDTH : (row + 1) * WIDTH], line.split(), strict=False)
        }

    @cached_property
    def tiles(self) -> tuple[Square, ...]:
        """The squares that a turtle can stand on."""
        return tuple(at for at, text in self.squares.items() if text not in (ROCK, NO_TILE))

    @cached_property
    def steps(self) -> dict[Square, tuple[Square, ...]]:
        """From each tile, the tiles beside it with no road between."""
        side = self.sides
        return {at: tuple([to for to in neighbours(at) if side.get(to) == side[at]]) for at in side}

    @cached_property
    def reach(self) -> dict[Square, tuple[Square, ...]]:
        """From each tile, where a turtle can get without crossing: itself, a step or a culvert away."""
        return {at: (at, *steps, *self.through_culverts(at)) for at, steps in self.steps.items()}

    @cached_property
    def sides(self) -> dict[Square, tuple[bool, bool]]:
        """For each tile, its side of each road. Two tiles differ exactly if a road lies between them."""
        column, row = self.road_after_column or 0, self.road_after_row or 0
        return {at: (PLACES[at][0] <= column, PLACES[at][1] <= row) for at in self.tiles}

    @cached_property
    def facing(self) -> tuple[Culvert, ...]:
        """The tiles that face each other across a road, in reading order, the west or north one first."""
        pairs = ((at, to) for at in self.tiles for to in neighbours(at) if at < to and self.is_tile(to))
        return tuple(pair for pair in pairs if self.roads_between(*pair))

    def is_tile(self, at: Square | None) -> bool:
        return at in self.steps

    def habitats(self, at: Square) -> tuple[Habitat, ...]:
        return tuple(HABITATS[letter] for letter in self.squares.get(at, "") if letter in HABITATS)

    def offers(self, at: Square, habitat: Habitat) -> bool:
        return LETTERS[habitat] in self.squares.get(at, "")

    def singles(self, habitat: Habitat) -> list[Square]:
        return [at for at, text in self.squares.items() if text == habitat.letter]

    def roads_between(self, start: Square, end: Square) -> int:
        return len(self._roads_in_the_way(start, end))

    def touches_road_towards(self, start: Square, end: Square) -> bool:
        return any(place in (after, after + 1) for place, after in self._roads_in_the_way(start, end))

    def _roads_in_the_way(self, start: Square, end: Square) -> list[tuple[int, int]]:
        """For each such road: the start's column or row, and the one that the road runs after."""
        roads = (self.road_after_column, self.road_after_row)
        return [
            (here, after)
            for after, here, there in zip(roads, PLACES[start], PLACES[end], strict=True)
            if after is not None and (here <= after) != (there <= after)
        ]

    def through_culverts(self, at: Square) -> list[Square]:
        return [other if at == one else one for one, other in self.culverts if at in (one, other)]

    def changed(self, changes: Mapping[Square, str]) -> "Landscape":
        rows: list[list[str]] = [line.split() for line in self.rows]
        for at, text in changes.items():
            rows[row_of(at) - 1][column_of(at) - 1] = text
        return replace(self, rows=tuple(" ".join(row) for row in rows))

    def to_json(self) -> Json:
        return {
            "rows": list(self.rows),
            "road_after_column": self.road_after_column,
            "road_after_row": self.road_after_row,
            "culverts": [list(culvert) for culvert in self.culverts],
        }

    @classmethod
    def from_json(cls, data: object) -> "Landscape":
        """Raises BadLandscape, naming the cause."""
        if not isinstance(data, dict) or "rows" not in data:
            raise BadLandscape('a landscape is an object with "rows"')
        if unknown := [key for key in data if key not in KEYS]:
            raise BadLandscape(f"a landscape has no key {unknown[0]!r}")
        rows = _rows(data["rows"])
        land = cls(
            rows,
            _road(data, "road_after_column", len(rows[0].split())),
            _road(data, "road_after_row", len(rows)),
        )
        return replace(land, culverts=_culverts(data.get("culverts"), land))


def _rows(lines: object) -> tuple[str, ...]:
    if not isinstance(lines, list) or not lines or not all(isinstance(line, str) for line in lines):
        raise BadLandscape('"rows" must be a list of lines of text, such as ["F R", "B M"]')
    rows = [line.split() for line in lines]
    if len(rows) > HEIGHT or not 1 <= len(rows[0]) <= WIDTH:
        raise BadLandscape(f"a landscape has 1 to {WIDTH} columns and 1 to {HEIGHT} rows")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise BadLandscape(f"row {number} has {len(row)} squares, but row 1 has {len(rows[0])}")
        if unknown := [text for text in row if text not in TEXTS]:
            raise BadLandscape(f"row {number} has the unknown square {unknown[0]!r}")
    return tuple(" ".join(row) for row in rows)


def _road(data: Json, key: str, size: int) -> int | None:
    after = data.get(key)
    if after is not None and not (type(after) is int and 1 <= after < size):
        raise BadLandscape(f"{key} must be null, or a whole number that lies inside the map, not {after!r}")
    return after


def _culverts(pairs: object, land: Landscape) -> tuple[Culvert, ...]:
    if pairs is None:
        return ()
    if not isinstance(pairs, list):
        raise BadLandscape('"culverts" must be a list of pairs, such as [["b2", "c2"]]')
    for pair in pairs:
        tiles = isinstance(pair, list) and len(pair) == 2 and all(end in land.tiles for end in pair)
        if not (tiles and pair[1] in neighbours(pair[0]) and land.roads_between(*pair)):
            raise BadLandscape(f"the culvert {pair!r} must join two tiles that face each other across a road")
    # A culvert that is listed twice, either way round, is still one culvert.
    return tuple({frozenset((one, other)): (one, other) for one, other in pairs}.values())
