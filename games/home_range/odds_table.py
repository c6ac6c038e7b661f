"""The shape of the solver's tables: a row for each square and number of lives, a column for each deck."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.home_range.grid import Square
from games.home_range.landscape import Habitat, Landscape
from games.home_range.movement import Move, safe_moves, searches

Cards = tuple[int, ...]
"""How many of each habitat are left."""
Chances = NDArray[np.float64]
Indices = NDArray[np.intp]
FarSide = tuple[int, dict[Habitat, tuple[Square, ...]]]
"""A part of the map beyond a road: how many roads are in the way, and its tiles for each call."""


class Draws(NamedTuple):
    """Drawing a card from each deck of one size. Both arrays are habitat by deck."""

    counts: Chances
    rest: Indices
    """The column of the deck that remains. Any column will do where the count is 0."""


class Layers(NamedTuple):
    places: dict[Cards, int]
    """Each deck's column, among the decks of its size."""
    draws: list[Draws]
    """For the decks of one card, of two cards, and so on."""


@lru_cache(maxsize=32)
def layers(deck: Cards) -> Layers:
    """Every part of this deck. No map changes these, so a class's home ranges share them."""
    by_size: list[list[Cards]] = [[] for _ in range(sum(deck) + 1)]
    for cards in product(*(range(count + 1) for count in deck)):
        by_size[sum(cards)].append(cards)
    places = {cards: place for decks in by_size for place, cards in enumerate(decks)}

    def draws(decks: list[Cards]) -> Draws:
        rest = [[places.get((*c[:n], c[n] - 1, *c[n + 1 :]), 0) for c in decks] for n in range(len(deck))]
        return Draws(np.array(decks, dtype=np.float64).T.copy(), np.array(rest, dtype=np.intp))

    return Layers(places, [draws(decks) for decks in by_size[1:]])


class Crossing(NamedTuple):
    """All crossings that answer one call in one part of the map, over the same number of roads."""

    roads: int
    targets: tuple[Square, ...]


class Options:
    """The rows to which each call lets a turtle move.

    Many squares share a crossing, so its value is worked out once, in extra rows below the table.
    """

    DEAD = 0

    def __init__(
        self, land: Landscape, lives: int, crossing_chance: int, crossing_from: str, searching: bool
    ) -> None:
        self.land, self.lives, self.searching = land, lives, searching
        self.crossing_chance, self.crossing_from = crossing_chance, crossing_from
        self._first_rows = {at: 1 + number * lives for number, at in enumerate(land.tiles)}
        self._height = 1 + len(land.tiles) * lives
        self._crossing_rows: dict[Crossing, int] = {}
        self._choices = self._lay_out_choices()
        self._crossings = [
            (self.over(roads), np.add.outer([self._first_rows[to] for to in targets], np.arange(lives)))
            for roads, targets in self._crossing_rows
        ]

    def row(self, at: Square, lives: int) -> int:
        if at not in self._first_rows:
            raise ValueError(f"a turtle can't stand on {at!r}")
        if not 0 <= lives <= self.lives:
            raise ValueError(f"the odds are solved for up to {self.lives} lives, not {lives}")
        return self._first_rows[at] + lives - 1 if lives else self.DEAD

    def over(self, roads: int) -> float:
        """The chance to get over this many roads."""
        return (self.crossing_chance / 100) ** roads

    def searches(self, at: Square, call: Habitat, lives: int) -> list[Move]:
        return searches(self.land, at, call, lives) if self.searching else []

    def with_no_cards_left(self) -> Chances:
        table = np.ones((self._height, 1))
        table[self.DEAD] = 0
        return table

    def best(self, table: Chances) -> Chances:
        """Call by row by deck: the odds of the best move, when `table` holds the odds that follow it."""
        if self._crossings:
            table = np.concatenate([table, *(over * table[to].max(axis=0) for over, to in self._crossings)])
        best: Chances = table.take(self._choices[0], axis=0)
        for choice in self._choices[1:]:
            np.maximum(best, table.take(choice, axis=0), out=best)
        return best

    def _lay_out_choices(self) -> Indices:
        """Choice by call by row. A turtle with fewer choices than others has them repeated."""
        far_sides = self._far_sides()
        by_call = [
            [[self.DEAD], *(rows for at in far_sides for rows in self._answers(at, call, far_sides[at]))]
            for call in Habitat
        ]
        most = max(len(rows) for answers in by_call for rows in answers)
        padded = [[(rows * most)[:most] for rows in answers] for answers in by_call]
        return np.array(padded, dtype=np.intp).transpose(2, 0, 1).copy()

    def _answers(self, at: Square, call: Habitat, far_sides: list[FarSide]) -> list[list[int]]:
        """For one life, two lives and so on: the rows to which the legal moves lead."""
        safe = [self._first_rows[move.to] for move in safe_moves(self.land, at, call)]
        beyond = [self._crossing_row(Crossing(roads, side[call])) for roads, side in far_sides if side[call]]
        answers = [[first + spare for first in safe + beyond] for spare in range(self.lives)]
        if not safe:
            for lives_after_waiting, rows in enumerate(answers):
                rows.append(self.row(at, lives_after_waiting))
                for move in self.searches(at, call, lives_after_waiting + 1):
                    rows.append(self.row(move.to, lives_after_waiting))
        return answers

    def _crossing_row(self, crossing: Crossing) -> int:
        return self._crossing_rows.setdefault(crossing, self._height + len(self._crossing_rows) * self.lives)

    def _far_sides(self) -> dict[Square, list[FarSide]]:
        """The roads cut the map into at most four parts. For each tile, those to which it may cross."""
        land = self.land
        parts: dict[Square, list[Square]] = {}
        for at in land.tiles:
            corner = next((corner for corner in parts if not land.roads_between(corner, at)), at)
            parts.setdefault(corner, []).append(at)
        sides = {
            corner: {call: tuple(to for to in tiles if land.offers(to, call)) for call in Habitat}
            for corner, tiles in parts.items()
        }
        allowed = land.touches_road_towards if self.crossing_from == "roadside" else land.roads_between
        return {
            at: [(land.roads_between(at, to), side) for to, side in sides.items() if allowed(at, to)]
            for at in land.tiles
        }
