"""Exact chances and expectations, from the Markov chain of one pawn. This module loads NumPy.

Pawns never affect each other, so a race of any size follows from the chance that a lone pawn is still
swimming after each turn. Sums over turns run until what is left is below a float's precision.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from games.contract import RuleError
from games.race.board import BEACH, FACES, HAZARDS, MISSED_TURNS, START, Story, throw
from games.race.settings import MAX_PLAYERS

Chances = NDArray[np.float64]
NEGLIGIBLE = 1e-20


@dataclass(frozen=True)
class Expected:
    """Means for one whole game, over all its players, if nobody joins or leaves."""

    turns: float
    """Missed turns included."""
    throws: float
    strikes: dict[Story, float]
    """Of each plastic hazard."""


@dataclass(frozen=True)
class _LonePawn:
    """For its first turn, its second and so on, the chance of each of these."""

    has_turn: Chances
    throws: Chances
    wins: Chances
    strikes: dict[Story, Chances]


def seat_odds(players: int) -> list[float]:
    """Each seat's chance to win, the one who begins first. Raises RuleError."""
    return [float(chance) for chance in _nobody_else_home(players) @ _lone_pawn().wins]


def expected(players: int) -> Expected:
    """Raises RuleError."""
    pawn, racing = _lone_pawn(), _nobody_else_home(players).sum(axis=0)
    strikes = {hazard: float(racing @ chances) for hazard, chances in pawn.strikes.items()}
    return Expected(float(racing @ pawn.has_turn), float(racing @ pawn.throws), strikes)


@cache
def strike_chances(square: int) -> dict[Story, float]:
    """For one throw from this square, the chance of each plastic hazard."""
    hazards = [throw(square, first, second).hazard for first, second in product(FACES, FACES)]
    return {hazard: hazards.count(hazard) / len(hazards) for hazard in HAZARDS.values()}


def _nobody_else_home(players: int) -> Chances:
    """Seat by turn. Those seated earlier have had this turn, and those seated later have not."""
    if type(players) is not int or not 1 <= players <= MAX_PLAYERS:
        raise RuleError("bad_players", f"players must be from 1 to {MAX_PLAYERS}, not {players!r}")
    before = _lone_pawn().has_turn
    after = np.append(before[1:], 0)
    return np.array([after**seat * before ** (players - 1 - seat) for seat in range(players)])


@cache
def _lone_pawn() -> _LonePawn:
    # The first places are the squares themselves, with no turn to miss.
    places = [(square, 0) for square in range(BEACH)]
    places += [(square, skip + 1) for square, turns in MISSED_TURNS.items() for skip in range(turns)]
    index = {place: number for number, place in enumerate(places)}
    moves, wins = np.zeros((len(places), len(places))), np.zeros(BEACH)
    strikes = {hazard: np.zeros(BEACH) for hazard in HAZARDS.values()}
    each = 1 / len(FACES) ** 2
    for square, first, second in product(range(BEACH), FACES, FACES):
        thrown = throw(square, first, second)
        if thrown.square == BEACH:
            wins[square] += each
        else:
            moves[square, index[thrown.square, thrown.skip]] += each
        if thrown.hazard:
            strikes[thrown.hazard][square] += each
    for square, skip in places[BEACH:]:
        moves[index[square, skip], index[square, skip - 1]] = 1

    turns = [np.eye(len(places))[START]]
    while turns[-1].sum() > NEGLIGIBLE:
        turns.append(turns[-1] @ moves)
    where = np.array(turns)
    free = where[:, :BEACH]
    by_hazard = {hazard: free @ chances for hazard, chances in strikes.items()}
    return _LonePawn(where.sum(axis=1), free.sum(axis=1), free @ wins, by_hazard)
