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
    if state.settings.temperament != "chosen" or turtle.at is not None or turtle.fixed:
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


def with_latecomer(state: State, turtle: Turtle) -> State:
    """Adds a turtle that settled during play. Each earlier event learns what it did to a range laid late."""
    state = state.with_turtles(turtle)
    if turtle.design is None:
        return state
    happenings = (
        replace(happening, own_changes=dict(sorted({**happening.own_changes, turtle.seat: change}.items())))
        for happening, change in zip(state.happenings, _changes_so_far(state, turtle.design), strict=True)
    )
    return replace(state, happenings=tuple(happenings))


def _at_home(state: State, turtle: Turtle, laid: Landscape) -> Turtle:
    changes = _changes_so_far(state, laid)
    return replace(turtle, design=laid, home=changes[-1].after if changes else laid)


def _changes_so_far(state: State, laid: Landscape) -> list[events.Change]:
    """Changes to the map last the season, so a range laid late bears the marks of earlier events."""
    changes, home = [], laid
    for happening in state.happenings:
        changes.append(events.change_map(happening.event, home, laid, state.plan))
        home = changes[-1].after
    return changes
