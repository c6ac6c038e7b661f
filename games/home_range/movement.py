"""The moves that answer a call."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from games.home_range.grid import Square
from games.home_range.landscape import Habitat, Landscape


class Kind(StrEnum):
    STAY = "stay"
    STEP = "step"
    CULVERT = "culvert"
    CROSS = "cross"
    WAIT = "wait"
    DASH = "dash"
    SEARCH = "search"

    @property
    def misses_the_call(self) -> bool:
        """It costs a life, and finds no mate."""
        return self in (Kind.WAIT, Kind.SEARCH)


class Move(NamedTuple):
    kind: Kind
    to: Square

    def __str__(self) -> str:
        return f"{self.kind}:{self.to}"


def safe_moves(land: Landscape, at: Square, call: Habitat) -> list[Move]:
    """Stay, step or take a culvert. A turtle with none of these is trapped."""
    letter, squares, steps = call.letter, land.squares, land.steps[at]
    return [
        Move(Kind.STAY if to == at else Kind.STEP if to in steps else Kind.CULVERT, to)
        for to in land.reach[at]
        if letter in squares[to]
    ]


def crossings(land: Landscape, at: Square, call: Habitat, crossing_from: str = "anywhere") -> list[Move]:
    """To any matching tile beyond a road."""
    if land.road_after_column is None and land.road_after_row is None:
        return []
    letter, squares, here = call.letter, land.squares, land.sides[at]
    beyond = [to for to, side in land.sides.items() if side != here and letter in squares[to]]
    if crossing_from == "roadside":
        beyond = [to for to in beyond if land.touches_road_towards(at, to)]
    return [Move(Kind.CROSS, to) for to in beyond]


def dashes(land: Landscape, at: Square, call: Habitat) -> list[Move]:
    """For a trapped turtle: to a matching tile two steps away, by way of one that it could step on."""
    if safe_moves(land, at, call):
        return []
    two_away = dict.fromkeys(to for way in land.steps[at] for to in land.steps[way])
    return [Move(Kind.DASH, to) for to in two_away if land.offers(to, call)]


def searches(land: Landscape, at: Square, call: Habitat, lives: int) -> list[Move]:
    """For a trapped turtle with a life to spare: a step or a culvert away, whatever the habitat."""
    if lives <= 1 or safe_moves(land, at, call):
        return []
    return [Move(Kind.SEARCH, to) for to in land.reach[at] if to != at]


def legal_moves(land: Landscape, at: Square, call: Habitat, crossing_from: str = "anywhere") -> list[Move]:
    """Only a trapped turtle may wait, and any turtle may cross."""
    return list(_legal_moves(land, at, call, crossing_from))


@lru_cache(maxsize=128)
def _legal_moves(land: Landscape, at: Square, call: Habitat, crossing_from: str) -> tuple[Move, ...]:
    """Turtles on one square share them."""
    return *(safe_moves(land, at, call) or [Move(Kind.WAIT, at)]), *crossings(land, at, call, crossing_from)
