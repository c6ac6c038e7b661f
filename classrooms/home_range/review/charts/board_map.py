"""A landscape with figures on it, as SVG for a page that includes `pieces.html`."""

from dataclasses import dataclass
from math import sqrt

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from classrooms.common.charts.shapes import OwnShape
from classrooms.common.charts.spots import Spot, Spots
from classrooms.common.numbers import points, signed
from classrooms.home_range.screens import board
from classrooms.home_range.screens.geometry import LABELS, PITCH, Geometry
from classrooms.home_range.screens.words import HABITATS
from games.home_range.grid import COLUMNS, PLACES, Square
from games.home_range.landscape import NO_TILE, Landscape

SHADES = ((255, 250, 225), (214, 236, 178), (122, 200, 184), (38, 124, 172), (20, 44, 104))
"""For odds of 0, 1/4, 1/2, 3/4 and 1. Each is darker than the last, so they also read in grey."""
DARK_FROM = 0.745
"""From this shade on, white figures are the easier to read."""
GAINED, LOST, STRONGEST_GAIN = (110, 165, 220), (240, 140, 60), 0.4

Crowds = tuple[tuple[Square, int], ...]


@dataclass(frozen=True)
class Map(OwnShape):
    drawn_by = "classrooms.home_range.review.charts.map_image.draw"

    land: Landscape
    odds: tuple[tuple[Square, float], ...] = ()
    tracks: tuple[tuple[tuple[Square, Square], int], ...] = ()
    starts: Crowds = ()
    deaths: Crowds = ()
    turtles: Crowds = ()
    """Where they stand now, in a replay."""
    are_gains: bool = False
    """Then `odds` holds what each tile's odds gained or lost."""
    lived: Crowds = ()
    """The calls that turtles spent on each tile."""

    def key(self) -> str:
        """Its image has letters in place of the game's art."""
        return f"({', '.join(f'{habitat.letter} = {name}' for habitat, name in HABITATS.items())})"

    def on_a_page(self) -> SafeString:
        return svg(self)

    def spots(self) -> Spots:
        corners = {at: Geometry.of(self.land).corner(at) for at in self.land.squares}
        return Spots(self.frame, {at: Spot(x + 50, y + 50, 54) for at, (x, y) in corners.items()})

    def circles(self) -> list[tuple[Square, float]]:
        """Each one's radius, as a share of a square. Its area goes with its count."""
        most = max((count for _at, count in self.lived), default=1)
        return [(at, 0.48 * sqrt(count / most)) for at, count in self.lived]

    def colour(self, value: float) -> str:
        if not self.are_gains:
            return shade(value)
        strength = min(abs(value) / STRONGEST_GAIN, 1)
        return "#" + "".join(
            f"{round(255 + (end - 255) * strength):02x}" for end in (GAINED if value > 0 else LOST)
        )

    def figure(self, value: float) -> str:
        return signed(100 * value) if self.are_gains else str(points(value))

    def is_dark(self, value: float) -> bool:
        return not self.are_gains and value >= DARK_FROM

    def widths(self) -> list[tuple[Square, Square, float]]:
        """Each track's width, as a share of a square."""
        most = max((count for _ends, count in self.tracks), default=1)
        return [(*ends, 0.06 + 0.09 * sqrt((count - 1) / most)) for ends, count in self.tracks]

    @property
    def is_range(self) -> bool:
        return NO_TILE in self.land.squares.values()

    @property
    def extent(self) -> tuple[range, range]:
        """Its columns and rows. A home range is cropped to its tiles."""
        shown = self.land.tiles if self.is_range else self.land.squares
        columns, rows = zip(*(PLACES[at] for at in shown), strict=True)
        return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)

    @property
    def frame(self) -> tuple[int, int, int, int]:
        shape, (columns, rows) = Geometry.of(self.land), self.extent
        if not self.is_range:
            left, top, width, height = map(int, shape.view_box.split())
            return left, top, width, height
        left, top = shape.left(columns[0]) - LABELS, shape.top(rows[0]) - LABELS
        return left, top, len(columns) * PITCH + 2 * LABELS, len(rows) * PITCH + 2 * LABELS


def shade(odds: float) -> str:
    place = odds * (len(SHADES) - 1)
    below = min(int(place), len(SHADES) - 2)
    ends = zip(SHADES[below], SHADES[below + 1], strict=True)
    return "#" + "".join(f"{round(a + (b - a) * (place - below)):02x}" for a, b in ends)


def svg(map: Map, beneath: str = "") -> SafeString:
    land, shape = map.land, Geometry.of(map.land)
    pieces = [beneath, *(_odds(map, at, odds) for at, odds in map.odds)]
    for start, end, width in map.widths():
        (x1, y1), (x2, y2), middle = shape.corner(start), shape.corner(end), PITCH // 2
        line = f"M{x1 + middle} {y1 + middle}L{x2 + middle} {y2 + middle}"
        kind = "track" if end in land.reach[start] else "track leap"
        pieces.append(f'<path class="{kind}" d="{line}" stroke-width="{width * PITCH:.0f}"/>')
    for at, radius in map.circles():
        x, y = shape.corner(at)
        pieces.append(f'<circle class="lived" cx={x + 50} cy={y + 50} r={radius * PITCH:.0f} />')
    for at, count in map.starts:
        x, y = shape.corner(at)
        ring = f'<use href=#plot x={x} y={y} class="chosen"/>' if map.odds else ""
        pieces.append(ring + board.piece(land, "peer-small", at) + _count(x + 52, y + 92, count))
    for at, count in map.turtles:
        x, y = shape.corner(at)
        pieces.append(board.piece(land, "peer-large", at) + _count(x + 76, y + 94, count, "n large"))
    for at, count in map.deaths:
        x, y = shape.corner(at)
        cross = f'<circle cx={x + 78} cy={y + 22} r=19 /><path d="M{x + 69} {y + 13}l18 18m0-18l-18 18"/>'
        pieces.append(f'<g class="lost">{cross}</g>{_count(x + 43, y + 33, count)}')
    layers = _cropped(map, pieces) if map.is_range else [board.ground(land), board.layer(land, *pieces)]
    return format_html('<div class="ground">{}</div><div>{}</div>', *layers)


def _cropped(map: Map, pieces: list[str]) -> list[SafeString]:
    land, shape, (columns, rows) = map.land, Geometry.of(map.land), map.extent
    left, top = shape.left(columns[0]), shape.top(rows[0])
    ground = [
        *(board.piece(land, name, at) for at in land.tiles for name in _tile(land, at)),
        *(f"<text x={shape.left(n) + PITCH // 2} y={top - 10}>{COLUMNS[n - 1]}</text>" for n in columns),
        *(f"<text x={left - LABELS // 2} y={shape.top(n) + 58}>{n}</text>" for n in rows),
    ]
    box = " ".join(str(edge) for edge in map.frame)
    return [
        mark_safe(f'<svg viewBox="{box}" aria-hidden="true">{"".join(layer)}</svg>')
        for layer in (ground, pieces)
    ]


def _tile(land: Landscape, at: Square) -> list[str]:
    letters = [habitat.letter for habitat in land.habitats(at)]
    return [kind + letter for kind, letter in zip(("t", "also-"), letters, strict=False)] or ["bare"]


def _odds(map: Map, at: Square, odds: float) -> str:
    land = map.land
    x, y = Geometry.of(land).corner(at)
    ink = "odds light" if map.is_dark(odds) else "odds"
    habitat = board.piece(land, f"on-{land.squares[at][0]}", at) if land.habitats(at) else ""
    return (
        f'<use href=#plot x={x} y={y} fill="{map.colour(odds)}" class="heat"/>{habitat}'
        f'<text class="{ink}" x={x + 50} y={y + 50}>{map.figure(odds)}</text>'
    )


def _count(x: int, y: int, count: int, style: str = "n") -> str:
    return f'<text class="{style}" x={x} y={y}>{count}</text>' if count > 1 else ""
