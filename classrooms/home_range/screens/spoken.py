"""The board in words, for a student who can't see it. It says all that the drawing shows, and no more."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import ngettext

from classrooms.home_range.screens import words
from classrooms.live.language import current_language
from classrooms.live.language import gettext as _
from games.home_range.grid import Direction, Square, row_of, steps_between, towards
from games.home_range.landscape import Habitat, Landscape
from games.home_range.movement import Kind, Move
from games.home_range.predators import Predator
from games.home_range.state import State
from games.home_range.turtle import Turtle


@dataclass(frozen=True)
class Described:
    at: Square
    look: str
    text: str


def surroundings(state: State, land: Landscape, at: Square) -> str:
    """What a turtle stands on, and what lies each way."""
    near = tuple(predator for predator in state.predators if steps_between(predator.at, at) <= 2)
    return _surroundings(current_language(), land, at, near)


@lru_cache(maxsize=4096)
def _surroundings(language: str | None, land: Landscape, at: Square, near: tuple[Predator, ...]) -> str:
    told = [_("You are on %(square)s: %(tile)s.") % {"square": at, "tile": _tile(near, land, at)}]
    for direction in Direction:
        to = towards(at, direction)
        if to is None or to not in land.squares:
            there = _("the edge")
        elif to in land.through_culverts(at):
            there = _("a culvert to %(tile)s") % {"tile": _tile(near, land, to)}
        else:
            there = _("the road") if land.roads_between(at, to) else _tile(near, land, to)
        told.append(f"{str(words.DIRECTIONS[direction]).capitalize()}: {there}.")
    return " ".join(told)


def rows(state: State, land: Landscape, turtle: Turtle) -> list[list[Described]]:
    found: dict[int, list[Described]] = {}
    for at in land.squares:
        text = ". ".join(_details(state, land, turtle, at)) + "."
        found.setdefault(row_of(at), []).append(Described(at, "".join(land.habitats(at)[:1]), text))
    return list(found.values())


def _tile(predators: tuple[Predator, ...], land: Landscape, at: Square) -> str:
    told = [words.tile_name(land, at), *(str(words.SPECIES[p.kind]) for p in predators if p.at == at)]
    if land.is_tile(at) and any(at in predator.zone for predator in predators):
        told.append(_("safe inside a danger zone") if land.offers(at, Habitat.REFUGE) else _("danger zone"))
    return ", ".join(told)


def _details(state: State, land: Landscape, turtle: Turtle, at: Square) -> Iterator[str]:
    yield f"{at}: {_tile(state.predators, land, at)}"
    if not land.is_tile(at):
        return
    if at == turtle.at:
        yield _("Your turtle is here")
    elif turtle.in_play and state.round and Move(Kind.DASH, at) in state.moves_of(turtle):
        yield _("Your turtle can dash here")
    elif turtle.in_play and state.round and Move(Kind.SEARCH, at) in state.moves_of(turtle):
        yield _("Your turtle can search here")
    elif at in turtle.visited:
        yield _("You have been here")
    if others := sum(other.at == at and other.seat != turtle.seat for other in state.in_play if state.land):
        yield ngettext("%(count)d other turtle", "%(count)d other turtles", others) % {"count": others}
    for direction in Direction:
        if (to := towards(at, direction)) and land.roads_between(at, to):
            text = (
                _("A culvert to the %(way)s") if to in land.through_culverts(at) else _("Road to the %(way)s")
            )
            yield text % {"way": words.DIRECTIONS[direction]}
    near = {habitat for to in (*land.steps[at], *land.through_culverts(at)) for habitat in land.habitats(to)}
    if near:
        names = ", ".join(str(name) for habitat, name in words.HABITATS.items() if habitat in near)
        yield _("One step away: %(habitats)s") % {"habitats": names}
