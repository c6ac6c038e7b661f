"""Bots play a whole season, by the same steps as a live class."""

from collections.abc import Iterator

from games.contract import Json, Phase, Role
from games.home_range import bots, record, round, settling
from games.home_range.plan import Plan, make_plan
from games.home_range.settings import Settings
from games.home_range.state import State, new_state


def simulate(settings: Settings, seed: str, play_seed: str, turtles: int, bot: str) -> Json:
    """The record of a season played by this many bots, all scored, in seats from 1."""
    rounds = []
    for state in _closed_rounds(make_plan(settings, seed, play_seed), turtles, bot):
        rounds.append(record.round_record(state, state.last_round))
    return record.season_record(state, rounds)


def play(plan: Plan, turtles: int, bot: str) -> State:
    """How that season ends, without the cost of a record."""
    *_, last = _closed_rounds(plan, turtles, bot)
    return last


def _closed_rounds(plan: Plan, turtles: int, bot: str) -> Iterator[State]:
    state = new_state(plan)
    state = state.with_turtles(*(settling.new_turtle(state, n + 1, Role.STUDENT) for n in range(turtles)))
    state = state.with_turtles(
        *(settling.settle(state, t, bots.choose(bot, state, t.seat)) for t in state.turtles.values())
    )
    while state.phase is not Phase.OVER:
        state = round.open_next(state)
        state = round.resolve(state, bots.moves(bot, state))
        yield state
