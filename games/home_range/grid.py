"""Squares, named as players name them: `a1` is the north-west corner."""

from enum import Enum
from functools import cache

COLUMNS = "abcdefghij"
WIDTH, HEIGHT = len(COLUMNS), 8

Square = str


class Direction(Enum):
    NORTH = (0, -1)
    EAST = (1, 0)
    SOUTH = (0, 1)
    WEST = (-1, 0)


def square(column: int, row: int) -> Square:
    """Columns and rows count from 1."""
    return f"{COLUMNS[column - 1]}{row}"


PLACES: dict[Square, tuple[int, int]] = {
    square(column, row): (column, row) for row in range(1, HEIGHT + 1) for column in range(1, WIDTH + 1)
}
SQUARES: tuple[Square, ...] = tuple(PLACES)


def column_of(at: Square) -> int:
    return PLACES[at][0]


def row_of(at: Square) -> int:
    return PLACES[at][1]


def towards(at: Square, direction: Direction) -> Square | None:
    """The next square that way, or None beyond the grid."""
    column, row = column_of(at) + direction.value[0], row_of(at) + direction.value[1]
    return square(column, row) if 1 <= column <= WIDTH and 1 <= row <= HEIGHT else None


def direction_between(start: Square, end: Square) -> Direction | None:
    return next((direction for direction in Direction if towards(start, direction) == end), None)


@cache
def neighbours(at: Square) -> tuple[Square, ...]:
    return tuple(to for direction in Direction if (to := towards(at, direction)))


def steps_between(one: Square, other: Square) -> int:
    return abs(column_of(one) - column_of(other)) + abs(row_of(one) - row_of(other))


def islands(squares: set[Square]) -> list[set[Square]]:
    """The groups of these squares that hang together along their sides."""
    found, left = [], set(squares)
    while left:
        island, edge = set[Square](), {min(left)}
        while edge:
            island |= edge
            edge = {to for at in edge for to in neighbours(at) if to in left} - island
        found.append(island)
        left -= island
    return found
