"""A landscape with figures on it, as SVG for a page that includes `pieces.html`."""

from dataclasses import dataclass
from math import sqrt

from django.utils.html import format_html
from django.utils.safestring import SafeString

from classrooms.review.numbers import points
from classrooms.screens.home_range import board
from classrooms.screens.home_range.geometry import PITCH, Geometry
from games.home_range.grid import Square
from games.home_range.landscape import Landscape

PALE, DEEP = (255, 247, 224), (23, 58, 110)
DARK_FROM = 0.62
"""From this shade on, white figures are the easier to read."""


@dataclass(frozen=True)
class Map:
    land: Landscape
    odds: tuple[tuple[Square, float], ...] = ()
    tracks: tuple[tuple[tuple[Square, Square], int], ...] = ()
    starts: tuple[tuple[Square, int], ...] = ()
    deaths: tuple[tuple[Square, int], ...] = ()

    def widths(self) -> list[tuple[Square, Square, float]]:
        """Each track's width, as a share of a square."""
        most = max((count for _ends, count in self.tracks), default=1)
        return [(*ends, 0.04 + 0.09 * sqrt((count - 1) / most)) for ends, count in self.tracks]


def shade(odds: float) -> str:
    return "#" + "".join(f"{round(a + (b - a) * odds):02x}" for a, b in zip(PALE, DEEP, strict=True))


def svg(map: Map, beneath: str = "") -> SafeString:
    land, shape = map.land, Geometry.of(map.land)
    pieces = [beneath, *(_odds(land, at, odds) for at, odds in map.odds)]
    for start, end, width in map.widths():
        (x1, y1), (x2, y2), middle = shape.corner(start), shape.corner(end), PITCH // 2
        line = f"M{x1 + middle} {y1 + middle}L{x2 + middle} {y2 + middle}"
        kind = "track" if end in land.reach[start] else "track leap"
        pieces.append(f'<path class="{kind}" d="{line}" stroke-width="{width * PITCH:.0f}"/>')
    for at, count in map.starts:
        x, y = shape.corner(at)
        pieces.append(board.piece(land, "peer-small", at) + _count(x + 52, y + 92, count))
    for at, count in map.deaths:
        x, y = shape.corner(at)
        cross = f'<circle cx={x + 78} cy={y + 22} r=19 /><path d="M{x + 69} {y + 13}l18 18m0-18l-18 18"/>'
        pieces.append(f'<g class="lost">{cross}</g>{_count(x + 43, y + 33, count)}')
    return format_html("<div>{}</div><div>{}</div>", board.ground(land), board.layer(land, *pieces))


def _odds(land: Landscape, at: Square, odds: float) -> str:
    x, y = Geometry.of(land).corner(at)
    ink = "odds light" if odds >= DARK_FROM else "odds"
    habitat = board.piece(land, f"on-{land.squares[at][0]}", at) if land.habitats(at) else ""
    return (
        f'<use href=#plot x={x} y={y} fill="{shade(odds)}" class="heat"/>{habitat}'
        f'<text class="{ink}" x={x + 50} y={y + 50}>{points(odds)}</text>'
    )


def _count(x: int, y: int, count: int) -> str:
    return f'<text class="n" x={x} y={y}>{count}</text>' if count > 1 else ""
