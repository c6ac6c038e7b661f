"""Where the squares lie: equal lengths of a spiral. It is squarish, to fill a phone's width."""

from bisect import bisect_left
from functools import cache
from itertools import accumulate, pairwise
from math import cos, dist, hypot, radians, sin, tau

from games.race.board import BEACH, START

Point = tuple[float, float]

BAND = 104
"""The width of the track."""
_PITCH, _OUTERMOST, _TURNS, _BEGIN = 115, 478, 2.62, radians(128)
_MIDDLE, _STRETCH, _SQUARENESS = (464, 474), 1.06, 3.4
_START_LENGTH = 1.7
"""In squares. Every pawn stands there at first."""
_SAMPLES, _EDGE_POINTS = 1500, 5
ISLAND: Point = (440, 440)


def centre(square: int) -> Point:
    return ISLAND if square == BEACH else _beside(sum(_ends(square)) / 2, 0)


def outline(square: int) -> str:
    """As the points of a polygon."""
    first, last = _ends(square)
    along = [first + (last - first) * step / (_EDGE_POINTS - 1) for step in range(_EDGE_POINTS)]
    edge = [_beside(at, BAND / 2) for at in along] + [_beside(at, -BAND / 2) for at in reversed(along)]
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in edge)


def _ends(square: int) -> tuple[float, float]:
    """As shares of the whole track."""
    whole = _START_LENGTH + BEACH - 1
    return 0 if square == START else (_START_LENGTH + square - 1) / whole, (_START_LENGTH + square) / whole


def _beside(share: float, outwards: float) -> Point:
    points, lengths = _track()
    index = min(max(bisect_left(lengths, share * lengths[-1]), 1), _SAMPLES)
    (x0, y0), (x, y) = points[index - 1], points[index]
    step = hypot(x - x0, y - y0)
    return x - (y - y0) / step * outwards, y + (x - x0) / step * outwards


@cache
def _track() -> tuple[list[Point], list[float]]:
    points = [_point(_TURNS * sample / _SAMPLES) for sample in range(_SAMPLES + 1)]
    return points, [0, *accumulate(dist(*pair) for pair in pairwise(points))]


def _point(turns: float) -> Point:
    angle = _BEGIN - turns * tau
    across, down = cos(angle), sin(angle)
    bulge = (abs(across) ** _SQUARENESS + abs(down) ** _SQUARENESS) ** (-1 / _SQUARENESS)
    radius = (_OUTERMOST - _PITCH * turns) * bulge
    return _MIDDLE[0] + _STRETCH * radius * across, _MIDDLE[1] + radius * down
