"""A turtle's legal choices, as controls."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from classrooms.common.numbers import points
from classrooms.home_range.screens import words
from classrooms.home_range.screens.geometry import Geometry
from classrooms.live.language import current_language
from classrooms.live.stencils import Drawn, Stencil, hole, together
from games.home_range.grid import Direction, Square, direction_between
from games.home_range.landscape import Habitat, Landscape
from games.home_range.movement import Kind, Move
from games.home_range.state import State
from games.home_range.turtle import Turtle

ARROWS = {Direction.NORTH: "Up", Direction.EAST: "Right", Direction.SOUTH: "Down", Direction.WEST: "Left"}

KEPT = 8192
"""Of options, and of buttons. The same few come back in every round and season."""
_cut = lru_cache(KEPT)(Stencil)
_SEARCHES = {
    Direction.NORTH: gettext_noop("Search north to %(square)s"),
    Direction.EAST: gettext_noop("Search east to %(square)s"),
    Direction.SOUTH: gettext_noop("Search south to %(square)s"),
    Direction.WEST: gettext_noop("Search west to %(square)s"),
}
_STEPS = {
    Direction.NORTH: gettext_noop("North to %(square)s"),
    Direction.EAST: gettext_noop("East to %(square)s"),
    Direction.SOUTH: gettext_noop("South to %(square)s"),
    Direction.WEST: gettext_noop("West to %(square)s"),
}


@dataclass(frozen=True)
class Option:
    kind: str
    to: Square
    label: str
    danger: bool
    key: str = ""
    """The arrow key that makes this move, or `Space`."""
    chance: str = ""
    """For a crossing: of getting over every road in the way, in 100."""

    @property
    def move(self) -> str:
        return f"{self.kind}:{self.to}"

    @property
    def spoken(self) -> str:
        told = (
            _("%(move)s, and lose a life") % {"move": self.label} if self.kind == Kind.SEARCH else self.label
        )
        return _("%(move)s, in a danger zone") % {"move": told} if self.danger else told


def starts(state: State, land: Landscape) -> list[Option]:
    danger, label = _danger(state, land), _("Settle on %(square)s: %(tile)s")
    return [
        Option("settle", at, label % {"square": at, "tile": words.tile_name(land, at)}, at in danger)
        for at in land.tiles
    ]


def moves(state: State, turtle: Turtle) -> list[Option]:
    land = state.land_of(turtle)
    danger, language, at = _danger(state, land), current_language(), turtle.square
    chance = state.settings.crossing_chance
    return [
        _crossing(language, move.to, move.to in danger, chance, land.roads_between(at, move.to))
        if move.kind is Kind.CROSS
        else _safe_move(language, at, move, move.to in danger)
        for move in state.moves_of(turtle)
    ]


def buttons(land: Landscape, options: Sequence[Option], hook: str = "move") -> Drawn:
    """One button on each square that can be chosen."""
    shape, language = Geometry.of(land), current_language()
    safe = {option.to for option in options if option.kind != Kind.CROSS}
    return together([_button(language, shape, option, hook, option.to in safe) for option in options])


@lru_cache(KEPT)
def _button(language: str, shape: Geometry, option: Option, hook: str, has_safe_way: bool) -> Drawn:
    to = hole("to")
    attributes = {"id": f"{hook}-{to}", "class": option.kind, f"data-{hook}": f"{option.kind}:{to}"}
    if option.kind == Kind.CROSS:
        attributes |= {"id": f"cross-{to}", "data-chance": option.chance}
        # A culvert may lead to the same tile, and must not be covered by the crossing.
        attributes["class"] += " aside" if has_safe_way else ""
    elif option.key:
        attributes["data-key"] = option.key
    if option.danger and option.kind not in (Kind.CROSS, "settle"):
        attributes["class"] += " hunted"
    attributes["class"] += f" {hole('place')}"
    written = " ".join(f'{name}="{value}"' for name, value in attributes.items())
    button = _cut(f'<button {written} aria-label="{hole("spoken")}"></button>')
    return button.filled({"to": option.to, "place": shape.classes(option.to), "spoken": option.spoken})


def _danger(state: State, land: Landscape) -> set[Square]:
    return {at for predator in state.predators for at in predator.zone if not land.offers(at, Habitat.REFUGE)}


@lru_cache(KEPT)
def _crossing(language: str, to: Square, danger: bool, chance_each: int, roads: int) -> Option:
    chance = points((chance_each / 100) ** roads)
    return Option(Kind.CROSS, to, _("Cross to %(square)s") % {"square": to}, danger, chance=str(chance))


@lru_cache(KEPT)
def _safe_move(language: str, at: Square, move: Move, danger: bool) -> Option:
    about = {"square": move.to}
    if move.kind is Kind.DASH:
        return Option(move.kind, move.to, _("Dash to %(square)s") % about, danger)
    direction = direction_between(at, move.to)
    if direction is None:
        label = _("Stay on %(square)s") % about if move.kind is Kind.STAY else _("Wait, and lose a life")
        return Option(move.kind, move.to, label, danger, "Space")
    ways = _SEARCHES if move.kind is Kind.SEARCH else _STEPS
    label = _("Culvert to %(square)s") if move.kind is Kind.CULVERT else _(ways[direction])
    return Option(move.kind, move.to, label % about, danger, ARROWS[direction])


@lru_cache(KEPT)
def in_reach(land: Landscape, at: Square) -> str:
    """For the question that a waiting student gets: `c3=c3F.b3RM` has each tile that a move could reach."""
    return f"{at}=" + ".".join(f"{to}{land.squares[to]}" for to in land.reach[at])
