"""A round: events, the call, moves, attacks and wandering, in that order."""

from collections.abc import Mapping
from dataclasses import replace

from games.contract import Phase
from games.home_range import events, predators
from games.home_range.movement import Move, safe_moves
from games.home_range.moving import Moved, Turn
from games.home_range.predators import Attack, Wander
from games.home_range.settings import Event
from games.home_range.state import Happening, Report, State
from games.home_range.turtle import End


def open_next(state: State) -> State:
    """Turns the next card, after the events that fall on it."""
    state = replace(state, phase=Phase.PLAY, round=state.round + 1)
    for event in Event:
        if state.plan.event_calls.get(event) == state.round:
            state = _happen(state, event)
    return state


def resolve(state: State, moves: Mapping[int, Move]) -> State:
    """Plays out the round. The moves must be legal; a turtle without one gets an automatic move."""
    playing = [turtle.seat for turtle in state.in_play]
    state, moved = _move(state, moves)
    state, attacks = _attack(state)
    state, wanders = _wander(state)
    final_rounds = {
        seat: Report(state.round, {seat: moved[seat]}, tuple(a for a in attacks if a.seat == seat), ())
        for seat in playing
        if state.turtles[seat].end
    }
    state = replace(
        state,
        last_round=Report(state.round, moved, attacks, wanders),
        final_rounds={**state.final_rounds, **final_rounds},
    )
    return finish(state, End.SURVIVED) if state.round == state.settings.calls else state


def finish(state: State, end: End) -> State:
    state = state.with_turtles(*(turtle.ended(end) for turtle in state.in_play))
    return replace(state, phase=Phase.OVER)


def _happen(state: State, event: Event) -> State:
    plan = state.plan
    shared = None
    if state.land and plan.landscape:
        shared = events.change_map(event, state.land, plan.landscape, plan)
    own = {
        turtle.seat: events.change_map(event, turtle.home, turtle.design, plan)
        for turtle in state.turtles.values()
        if turtle.home and turtle.design
    }
    state = state.with_turtles(*(replace(state.turtles[seat], home=own[seat].after) for seat in own))
    met = {t.seat: events.affect(event, t, shared or own[t.seat], plan) for t in state.in_play}
    happening = Happening(
        event, state.round, shared, own, {seat: effect for seat, (_, effect) in met.items()}
    )
    state = state.with_turtles(*(turtle for turtle, _ in met.values()))
    return replace(state, land=shared.after if shared else None, happenings=(*state.happenings, happening))


def _move(state: State, moves: Mapping[int, Move]) -> tuple[State, dict[int, Moved]]:
    turtles, moved, call = [], {}, state.call
    for turtle in state.in_play:
        turn = Turn(state.settings, state.plan.chance, state.round, call, state.land_of(turtle))
        chosen = moves.get(turtle.seat)
        move = chosen or turn.automatic_move(turtle, safe_moves(turn.land, turtle.square, call))
        after, moved[turtle.seat] = turn.resolve(turtle, move, auto=chosen is None)
        turtles.append(after)
    return state.with_turtles(*turtles), moved


def _attack(state: State) -> tuple[State, tuple[Attack, ...]]:
    attacks: list[Attack] = []
    chance, deadly = state.plan.chance, state.settings.deadly_attacks
    for index, predator in enumerate(state.predators):
        within_reach = predators.prey(predator, state.turtles.values(), state.land) if state.land else []
        for turtle in predators.targets(predator, within_reach, chance, state.round):
            struck, roll, result = predators.strike(predator, turtle, deadly, chance, state.round)
            state = state.with_turtles(struck)
            attacks.append(Attack(index, turtle.seat, roll, result))
    return state, tuple(attacks)


def _wander(state: State) -> tuple[State, tuple[Wander, ...]]:
    if state.land is None:
        return state, ()
    wanders = tuple(predators.wander(p, state.land, state.plan.chance, state.round) for p in state.predators)
    moved = tuple(replace(p, at=wander.path[-1]) for p, wander in zip(state.predators, wanders, strict=True))
    return replace(state, predators=moved), wanders
