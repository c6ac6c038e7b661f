"""The exact chance to survive under best play, by dynamic programming over cards left, square and lives.

The player knows what is left in the deck, but not its order. Predators, parasites and coming events
are ignored, so an event that changes the map calls for a new table. This module loads NumPy.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from games.home_range.grid import Square
from games.home_range.landscape import Habitat, Landscape
from games.home_range.movement import Kind, Move, legal_moves
from games.home_range.odds_table import Cards, Chances, Options, layers
from games.home_range.settings import Settings

CardsLeft = Mapping[Habitat, int]


@dataclass(frozen=True, eq=False)
class Odds:
    """One solved map. It answers for any part of the deck, and any number of lives, up to those solved."""

    options: Options
    deck: Cards
    tables: tuple[Chances, ...]
    """One for each number of cards left."""

    def before_call(self, cards_left: CardsLeft, at: Square, lives: int) -> float:
        """The chance to survive, with the next card still face down and counted in `cards_left`."""
        return float(self._column(cards_left)[self.options.row(at, lives)])

    def by_square(self, cards_left: CardsLeft, lives: int) -> dict[Square, float]:
        """`before_call` for every square that a turtle can stand on."""
        column = self._column(cards_left)
        return {at: float(column[self.options.row(at, lives)]) for at in self.options.land.tiles}

    def of_moves(self, cards_left: CardsLeft, call: Habitat, at: Square, lives: int) -> dict[Move, float]:
        """The chance after each legal move. As in `State.cards_left`, the call has left the deck."""
        options, column = self.options, self._column(cards_left)
        if options.row(at, lives) == options.DEAD:
            return {}

        def after(move: Move) -> float:
            lives_left = lives - 1 if move.kind.misses_the_call else lives
            roads = options.land.roads_between(at, move.to) if move.kind is Kind.CROSS else 0
            return options.over(roads) * float(column[options.row(move.to, lives_left)])

        moves = legal_moves(options.land, at, call, options.crossing_from) + options.searches(at, call, lives)
        return {move: after(move) for move in moves}

    def _column(self, cards_left: CardsLeft) -> Chances:
        cards = _cards(cards_left)
        places = layers(self.deck).places
        if cards not in places:
            raise ValueError(f"the cards {cards} are no part of the solved deck {self.deck}")
        return self.tables[sum(cards)][:, places[cards]]


def full_deck(calls: int) -> dict[Habitat, int]:
    return dict.fromkeys(Habitat, calls // len(Habitat))


def starting_odds(
    land: Landscape,
    calls: int,
    lives: int,
    crossing_chance: int = 50,
    crossing_from: str = "anywhere",
    searching: bool = False,
) -> dict[Square, float]:
    """For every square that a turtle can stand on. Raises BadSettings, naming the cause."""
    return solve(land, calls, lives, crossing_chance, crossing_from, searching).by_square(
        full_deck(calls), lives
    )


def solve(
    land: Landscape,
    calls: int,
    lives: int,
    crossing_chance: int = 50,
    crossing_from: str = "anywhere",
    searching: bool = False,
) -> Odds:
    """The odds of a whole season. Raises BadSettings, naming the cause."""
    Settings.from_json({"calls": calls})
    return solve_rest(land, full_deck(calls), lives, crossing_chance, crossing_from, searching)


def solve_rest(
    land: Landscape,
    cards_left: CardsLeft,
    lives: int,
    crossing_chance: int = 50,
    crossing_from: str = "anywhere",
    searching: bool = False,
) -> Odds:
    """The odds for the rest of a season, which is less work when an event has changed the map."""
    Settings.from_json({"lives": lives, "crossing_chance": crossing_chance, "crossing_from": crossing_from})
    options, deck = Options(land, lives, crossing_chance, crossing_from, searching), _cards(cards_left)
    tables = [options.with_no_cards_left()]
    for size, draws in enumerate(layers(deck).draws, 1):
        best = options.best(tables[-1])
        total = np.zeros((len(tables[-1]), draws.counts.shape[1]))
        for answered, counts, rest in zip(best, draws.counts, draws.rest, strict=True):
            total += answered.take(rest, axis=1) * counts
        # Dividing last keeps a certainty at exactly 1.
        tables.append(total / size)
    return Odds(options, deck, tuple(tables))


def _cards(cards_left: CardsLeft) -> Cards:
    return tuple(cards_left.get(habitat, 0) for habitat in Habitat)
