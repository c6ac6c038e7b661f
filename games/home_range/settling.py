"""Before a turtle's first move: its temperament, its home range and its starting tile."""

from dataclasses import replace

from games.contract import Choice, IllegalMove, Phase, Role
from games.home_range import design, events
from games.home_range.landscape import Landscape
from games.home_range.state import State
from games.home_range.turtle import Temperament, Turtle, boldness, dealt_temperament


def new_turtle(state: State, seat: int, role: Role) -> Turtle:
    temperament = dealt_temperament(state.plan.chance, seat)
    return Turtle(
        seat, role, temperament, boldness(state.plan.chance, seat, temperament), state.settings.lives
    )


def with_temperament(state: State, turtle: Turtle, name: str) -> Turtle:
    if state.settings.temperament != "chosen" or turtle.at is not None:
        raise IllegalMove("temperament_fixed", "this turtle's temperament can't be changed")
    if name not in list(Temperament):
        raise IllegalMove("unknown_move", f"there is no temperament {name!r}")
    temperament = Temperament(name)
    return replace(
        turtle, temperament=temperament, boldness=boldness(state.plan.chance, turtle.seat, temperament)
    )


def settle(state: State, turtle: Turtle, choice: Choice) -> Turtle:
    """The turtle on the tile that its player chose."""
    kind, _, at = choice.move.partition(":")
    if kind != "settle":
        raise IllegalMove("settle_first", "this turtle must first settle on a tile")
    if state.settings.building:
        laid = design.from_draft(choice.draft)
        design.check(laid)
        turtle = _at_home(state, turtle, laid)
    if not state.land_of(turtle).is_tile(at):
        raise IllegalMove("not_a_tile", f"a turtle can't settle on {at!r}")
    return replace(turtle.settled(at), joined_round=state.round if state.phase is Phase.PLAY else 1)


def settle_automatically(state: State, turtle: Turtle, draft: str) -> Turtle:
    chance = state.plan.chance
    if state.settings.building:
        turtle = _at_home(state, turtle, design.completed(design.from_draft(draft), chance, turtle.seat))
    return turtle.settled(chance.pick(state.land_of(turtle).tiles, "start", turtle.seat))


def _at_home(state: State, turtle: Turtle, laid: Landscape) -> Turtle:
    """Changes to the map last the season, so a range laid late bears the marks of earlier events."""
    home = laid
    for happening in state.happenings:
        home = events.change_map(happening.event, home, laid, state.plan).after
    return replace(turtle, design=laid, home=home)
