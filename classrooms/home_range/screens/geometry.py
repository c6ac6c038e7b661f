"""Where squares lie on a drawn board. `board.css` places its buttons by the same numbers."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from games.home_range.grid import PLACES, Square
from games.home_range.landscape import Landscape

PITCH, LABELS, ROAD, MARGIN = 100, 34, 40, 6


@dataclass(frozen=True)
class Geometry:
    """Room for both roads is always kept, so the board has one shape whichever are built."""

    columns: int
    rows: int
    road_after_column: int | None
    road_after_row: int | None

    @classmethod
    @lru_cache(maxsize=64)
    def of(cls, land: Landscape) -> "Geometry":
        return cls(len(land.rows[0].split()), len(land.rows), land.road_after_column, land.road_after_row)

    @cached_property
    def view_box(self) -> str:
        extra = LABELS + ROAD + MARGIN
        return f"0 0 {self.columns * PITCH + extra} {self.rows * PITCH + extra}"

    def left(self, column: int) -> int:
        return _edge(column, self.road_after_column)

    def top(self, row: int) -> int:
        return _edge(row, self.road_after_row)

    def corner(self, at: Square) -> tuple[int, int]:
        return _corner(at, self.road_after_column, self.road_after_row)

    def classes(self, at: Square) -> str:
        """The page's policy allows no style attribute, so classes carry a button's place."""
        column, row = PLACES[at]
        across, down = _half_roads(column, self.road_after_column), _half_roads(row, self.road_after_row)
        return f"c{column} r{row} x{across} y{down}"


@lru_cache(maxsize=4096)
def _corner(at: Square, road_after_column: int | None, road_after_row: int | None) -> tuple[int, int]:
    column, row = PLACES[at]
    return _edge(column, road_after_column), _edge(row, road_after_row)


def _half_roads(place: int, road_after: int | None) -> int:
    return 1 if road_after is None else 2 * (place > road_after)


def _edge(place: int, road_after: int | None) -> int:
    return LABELS + (place - 1) * PITCH + _half_roads(place, road_after) * ROAD // 2
