"""Bots play a whole season, by the same steps as a live class."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from games.contract import Json, Phase, Role
from games.home_range import bots, record, round, settling
from games.home_range.plan import Plan, make_plan
from games.home_range.settings import Settings
from games.home_range.sight import sight_of
from games.home_range.state import State, new_state
from games.home_range.turtle import Traits


class Entrant(NamedTuple):
    bot: str
    traits: Traits | None = None
    """Without them, it is dealt some."""


def simulate(settings: Settings, seed: str, play_seed: str, turtles: int, bot: str) -> Json:
    """The record of a season played by this many bots, all scored, in seats from 1."""
    plan = make_plan(settings, seed, play_seed)
    return recorded(plan, class_of(plan, turtles, bot))


def play(plan: Plan, turtles: int, bot: str) -> State:
    """How that season ends, without the cost of a record."""
    return played(plan, class_of(plan, turtles, bot))


def class_of(plan: Plan, turtles: int, bot: str) -> dict[int, Entrant]:
    return {seat: Entrant(kind) for seat, kind in bots.kinds(bot, plan, range(1, turtles + 1)).items()}


def recorded(plan: Plan, seats: Mapping[int, Entrant]) -> Json:
    rounds = []
    for state in _closed_rounds(plan, seats):
        rounds.append(record.round_record(state, state.last_round))
    return record.season_record(state, rounds)


def played(plan: Plan, seats: Mapping[int, Entrant]) -> State:
    *_, last = _closed_rounds(plan, seats)
    return last


def _closed_rounds(plan: Plan, seats: Mapping[int, Entrant]) -> Iterator[State]:
    state = new_state(plan)
    dealt = ((settling.new_turtle(state, seat, Role.STUDENT), seats[seat].traits) for seat in seats)
    state = state.with_turtles(
        *(turtle.given(traits.to_json()) if traits else turtle for turtle, traits in dealt)
    )
    starts = {seat: bots.choose(entrant.bot, state, seat) for seat, entrant in seats.items()}
    state = state.with_turtles(*(settling.settle(state, state.turtles[seat], starts[seat]) for seat in seats))
    players = {seat: bots.named(entrant.bot, plan) for seat, entrant in seats.items()}
    while state.phase is not Phase.OVER:
        state = round.open_next(state)
        sight, call = sight_of(state), state.call
        moves = {t.seat: players[t.seat].move(sight, state.land_of(t), call, t) for t in state.in_play}
        state = round.resolve(state, moves)
        yield state
