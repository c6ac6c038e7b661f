"""The board as layers of SVG, made of the pieces in `pieces.html`.

It is built here and not in templates, which take a hundred times as long over 80 squares. Nothing
that a user typed goes into it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from math import cos, sin, tau

from django.utils.safestring import SafeString, mark_safe

from classrooms.common.grouping import by_key
from classrooms.home_range.screens.geometry import LABELS, PITCH, ROAD, Geometry
from classrooms.live.stencils import Drawn, Filled, Stencil, hole, together
from games.contract import Role
from games.home_range.grid import COLUMNS, PLACES, Square
from games.home_range.landscape import BARE, NO_TILE, ROCK, Habitat, Landscape
from games.home_range.predators import Predator, Result, Wander
from games.home_range.turtle import Turtle

_GROUNDS = {ROCK: "rock", BARE: "bare", NO_TILE: "none"}
_PREDATOR = Stencil(f'<g class="{hole("walk")}" data-predator="{hole("at")}">{hole("face")}</g>')
_OWN = Stencil(f'<g class="{hole("walk")}" data-own-turtle>{hole("turtle")}</g>')


def layer(land: Landscape, *pieces: Drawn) -> SafeString:
    return mark_safe(str(pushed_layer(land, *pieces)))


def pushed_layer(land: Landscape, *pieces: Drawn) -> Filled:
    return Filled([_frame(Geometry.of(land).view_box), together(pieces)])


def piece(land: Landscape, name: str, at: Square) -> str:
    return str(_spot(name, Geometry.of(land).corner(at)))


@lru_cache(maxsize=256)
def ground(land: Landscape) -> SafeString:
    return mark_safe(str(pushed_ground(land)))


@lru_cache(maxsize=256)
def pushed_ground(land: Landscape) -> Filled:
    """Each square is a fact of its own, so an event sends only those that it has changed."""
    shape = Geometry.of(land)
    labels, culverts = "".join(_labels(shape)), "".join(_culvert(shape, *ends) for ends in land.culverts)
    facts = [*(_tile(land, at) for at in land.squares), labels, "".join(_roads(shape)), culverts]
    return Filled([_frame(shape.view_box, len(facts)), *facts])


@lru_cache(maxsize=1024)
def miniature(land: Landscape, at: Square | None = None) -> SafeString:
    """A home range, cropped to its tiles."""
    shape = Geometry.of(land)
    xs, ys = zip(*(shape.corner(square) for square in land.tiles or ("a1",)), strict=True)
    box = f"{min(xs)} {min(ys)} {max(xs) - min(xs) + PITCH} {max(ys) - min(ys) + PITCH}"
    pieces = [*(str(_tile(land, square)) for square in land.tiles), piece(land, "me", at) if at else ""]
    return mark_safe(f'<svg viewBox="{box}" aria-hidden="true">{"".join(pieces)}</svg>')


def predators(
    land: Landscape,
    hunters: Sequence[Predator],
    wanders: Sequence[Wander] = (),
    struck: Mapping[int, Square] | None = None,
    signs: str = "",
    own: Square | None = None,
) -> Drawn:
    """`struck` has the square that a predator has just attacked, by its place in the list.

    They lie over the `signs` of attacks, and make room on the square of the viewer's `own` turtle.
    """
    shape, faces = Geometry.of(land), []
    animals = [own, *(predator.at for predator in hunters)]
    for number, predator in enumerate(hunters):
        at = predator.at
        walk = _walk(wanders[number].path[0], at) if wanders else ""
        if struck and number in struck:
            walk = _pounce(wanders[number].path[0], struck[number], at)
        face = _animal(land, predator.kind, at, animals[: number + 1].count(at), animals.count(at))
        faces += [Filled([_PREDATOR, walk, at, face]), _underfoot(land, at)]
    zones = (f'<path class="zone" d="{_plus(shape, predator.at)}"/>' for predator in hunters)
    reached = sorted({at for predator in hunters for at in predator.zone if land.is_tile(at)})
    marks = (
        _spot("safe" if land.offers(at, Habitat.REFUGE) else "danger", shape.corner(at)) for at in reached
    )
    return together([*zones, *marks, signs, *faces])


def blows(land: Landscape, attacks: Iterable[tuple[Square, Result]]) -> str:
    """Each flashes up on its tile."""
    return "".join(
        f'<g class="blow {result}">{piece(land, f"blow-{result}", at)}</g>'
        for at, result in dict.fromkeys(attacks)
    )


def signs(land: Landscape, attacks: Iterable[tuple[Square, Result]]) -> str:
    """What attacks leave for the rest of the round, in a corner that no second habitat has."""
    drawn = []
    for at, result in dict.fromkeys(attacks):
        x, y = Geometry.of(land).corner(at)
        drawn.append(f"<use href=#after-{result} x={x - 42 * (len(land.habitats(at)) > 1)} y={y} />")
    return "".join(drawn)


def crowds(turtles: Iterable[Turtle]) -> dict[Square, list[Turtle]]:
    return dict(sorted(by_key((turtle.square, turtle) for turtle in turtles).items()))


def crowd(land: Landscape, at: Square, turtles: Sequence[Turtle], large: bool = False) -> Drawn:
    """The turtles on one square, as a badge with their number."""
    if not turtles:
        return ""
    name = "bot" if all(turtle.role is Role.COMPUTER for turtle in turtles) else "peer"
    x, y = Geometry.of(land).corner(at)
    size, (across, down) = ("large", (64, 92)) if large else ("small", (44, 86))
    if len(turtles) == 1:
        return _spot(f"{name}-{size}", (x, y))
    return Filled([_badge(name, size), x, y, x + across, y + down, len(turtles)])


def own_turtle(land: Landscape, turtle: Turtle, came_from: Square | None, hunters: int) -> Drawn:
    """`hunters` is how many predators share its square."""
    name = (
        "me-out"
        if turtle.end and turtle.end.is_loss
        else "me-young"
        if turtle.role is Role.HATCHLING
        else "me"
    )
    walk = _walk(came_from, turtle.square) if came_from else ""
    corner = Geometry.of(land).corner
    tracks = [_spot("seen", corner(at)) for at in turtle.visited if at != turtle.at]
    drawn = _animal(land, name, turtle.square, 0, hunters + 1, 0.75)
    return together([*tracks, Filled([_OWN, walk, drawn]), _underfoot(land, turtle.square)])


def touched(land: Landscape, squares: Iterable[Square], mark: str = "new") -> Drawn:
    """Marks the squares that an event has just reached."""
    return together(_spot(mark, Geometry.of(land).corner(at)) for at in sorted(set(squares)))


def _animal(land: Landscape, name: str, at: Square, place: int, among: int, size: float = 1) -> Drawn:
    """Those who share a square are drawn smaller and in a ring, so that all show."""
    if among == 1:
        return _spot(name, Geometry.of(land).corner(at))
    size *= 0.68 if among == 2 else 0.52
    (x, y), angle = Geometry.of(land).corner(at), tau * (place / among + 0.625)
    left, top = x + 44 + 25 * cos(angle) - 50 * size, y + 43 + 25 * sin(angle) - 50 * size
    return f'<use href=#{name} transform="translate({left:.0f} {top:.0f}) scale({size:.2f})"/>'


def _tile(land: Landscape, at: Square) -> Drawn:
    text, corner = land.squares[at], Geometry.of(land).corner(at)
    first = _spot(_GROUNDS.get(text, f"t{text[0]}"), corner)
    return together([first, _spot(f"also-{text[1]}", corner)]) if len(text) == 2 else first


def _underfoot(land: Landscape, at: Square) -> Drawn:
    """An animal hides its tile's picture, so a small one goes beside it."""
    return _spot(f"on-{land.squares[at][0]}", Geometry.of(land).corner(at)) if land.habitats(at) else ""


def _spot(name: str, corner: tuple[int, int]) -> Filled:
    return Filled([_use(name), *corner])


@cache
def _use(name: str) -> Stencil:
    return Stencil(f"<use href=#{name} x={hole('x')} y={hole('y')} />")


@cache
def _badge(name: str, size: str) -> Stencil:
    count = f'<text class="n {size}" x={hole("across")} y={hole("down")}>{hole("count")}</text>'
    return Stencil(f"<use href=#{name}-{size} x={hole('x')} y={hole('y')} />{count}")


@cache
def _frame(view_box: str, holes: int = 1) -> Stencil:
    inside = "".join(hole(str(place)) for place in range(holes))
    return Stencil(f'<svg viewBox="{view_box}" aria-hidden="true">{inside}</svg>')


def _labels(shape: Geometry) -> Iterator[str]:
    top, left = shape.top(1) - 10, shape.left(1) - LABELS // 2
    for column in range(1, shape.columns + 1):
        yield f"<text x={shape.left(column) + PITCH // 2} y={top}>{COLUMNS[column - 1]}</text>"
    yield "<g class=rows>"
    for row in range(1, shape.rows + 1):
        yield f"<text x={left} y={shape.top(row) + 58}>{row}</text>"
    yield "</g>"


def _roads(shape: Geometry) -> list[str]:
    lines = []
    if shape.road_after_column:
        x = shape.left(shape.road_after_column) + PITCH + ROAD // 2
        lines.append(f"M{x} {shape.top(1)}V{shape.top(shape.rows) + PITCH}")
    if shape.road_after_row:
        y = shape.top(shape.road_after_row) + PITCH + ROAD // 2
        lines.append(f"M{shape.left(1)} {y}H{shape.left(shape.columns) + PITCH}")
    road = "road north-south" if shape.road_after_column else "road"
    return [f'<path class="{paint}" d="{line}"/>' for paint in (road, "road-line") for line in lines]


def _culvert(shape: Geometry, one: Square, other: Square) -> str:
    (x1, y1), (x2, y2) = shape.corner(one), shape.corner(other)
    turn = 90 if x1 == x2 else 0
    x, y = (x1 + x2 + PITCH) // 2, (y1 + y2 + PITCH) // 2
    return f'<use href=#pipe transform="translate({x} {y}) rotate({turn})"/>'


def _plus(shape: Geometry, at: Square) -> str:
    column, row = PLACES[at]
    x0, x1 = shape.left(max(column - 1, 1)), shape.left(column)
    y0, y1 = shape.top(max(row - 1, 1)), shape.top(row)
    x2, x3 = x1 + PITCH, shape.left(min(column + 1, shape.columns)) + PITCH
    y2, y3 = y1 + PITCH, shape.top(min(row + 1, shape.rows)) + PITCH
    return f"M{x1} {y0}H{x2}V{y1}H{x3}V{y2}H{x2}V{y3}H{x1}V{y2}H{x0}V{y1}H{x1}Z"


def _walk(start: Square, end: Square) -> str:
    """Classes for an animation from where it stood, or from as far that way as they reach."""
    across, down = (max(-2, min(2, a - b)) for a, b in zip(PLACES[start], PLACES[end], strict=True))
    return f"walk dx{across} dy{down}" if across or down else ""


def _pounce(start: Square, prey: Square, end: Square) -> str:
    """Classes for an animation from where it stood, by way of its prey."""
    (x0, y0), (x1, y1), (x, y) = PLACES[start], PLACES[prey], PLACES[end]
    return f"pounce dx{x0 - x} dy{y0 - y} px{x1 - x0} py{y1 - y0}"
