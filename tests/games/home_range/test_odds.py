from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.contract import BadSettings
from games.home_range.landscape import Habitat, Landscape
from games.home_range.odds import full_deck, solve, solve_rest, starting_odds

pytestmark = pytest.mark.quick

FOOD, REFUGE, BASKING, MATES = Habitat
FOUR = Landscape(("F R", "B M"))


class BruteForce:
    """The rule book read afresh, in fractions. It shares no code with the solver or the engine."""

    def __init__(self, land, percent, crossing_from, searching=False):
        self.searching = searching
        self.tiles = {
            (x, y): text
            for y, row in enumerate(land.rows, 1)
            for x, text in enumerate(row.split(), 1)
            if text not in "#."
        }
        self.land, self.flip, self.roadside = land, Fraction(percent, 100), crossing_from == "roadside"
        self.odds = cache(self.odds)

    @staticmethod
    def name(at):
        return f"{'abcdefghij'[at[0] - 1]}{at[1]}"

    def odds(self, deck, at, lives):
        if not lives or not deck:
            return Fraction(lives > 0)
        best = [max(self.moves(deck.replace(card, "", 1), card, at, lives).values()) for card in deck]
        return sum(best) / len(deck)

    def moves(self, deck, card, at, lives):
        safe, risky = {}, {}
        roads = [self.land.road_after_column, self.land.road_after_row]
        for to in (to for to, text in self.tiles.items() if card in text):
            ends = zip(at, to, roads, strict=True)
            gaps = [abs(a - road - 0.5) for a, b, road in ends if road and min(a, b) <= road < max(a, b)]
            distance, then = abs(at[0] - to[0]) + abs(at[1] - to[1]), self.odds(deck, to, lives)
            if not gaps and distance <= 1:
                safe[f"{'step' if distance else 'stay'}:{self.name(to)}"] = then
            if {self.name(at), self.name(to)} in map(set, self.land.culverts):
                safe[f"culvert:{self.name(to)}"] = then
            if gaps and (min(gaps) < 1 or not self.roadside):
                risky[f"cross:{self.name(to)}"] = self.flip ** len(gaps) * then
        return (safe or self.when_trapped(deck, at, lives)) | risky

    def when_trapped(self, deck, at, lives):
        moves = {f"wait:{self.name(at)}": self.odds(deck, at, lives - 1)}
        roads = [self.land.road_after_column, self.land.road_after_row]
        for to in self.tiles if self.searching and lives > 1 else ():
            barred = any(a != b and min(a, b) == road for a, b, road in zip(at, to, roads, strict=True))
            piped = {self.name(at), self.name(to)} in map(set, self.land.culverts)
            if abs(at[0] - to[0]) + abs(at[1] - to[1]) == 1 and (piped or not barred):
                moves[f"search:{self.name(to)}"] = self.odds(deck, to, lives - 1)
        return moves


@st.composite
def landscapes(draw):
    width, height = draw(st.sampled_from([(4, 3), (3, 3), (5, 1), (2, 4), (4, 2)]))
    text = st.sampled_from([*"FRBM" * 3, "#", "-", ".", "BR", "FM"])
    rows = tuple(" ".join(draw(text) for _ in range(width)) for _ in range(height))
    roads = [draw(st.sampled_from([*range(1, size), None])) for size in (width, height)]
    land = Landscape(rows, *roads)
    sites = [
        (one, other)
        for one, other in product(land.tiles, repeat=2)
        if abs(ord(one[0]) - ord(other[0])) + abs(int(one[1]) - int(other[1])) == 1
        and land.roads_between(one, other)
    ]
    culverts = draw(st.lists(st.sampled_from(sites), max_size=2)) if sites else []
    return Landscape(rows, *roads, tuple(culverts))


@settings(derandomize=True, deadline=None, database=None, max_examples=90)
@given(
    landscapes(),
    st.sampled_from(["FRBM", "FFRBM", "RRBBMM", "FBM"]),
    st.integers(1, 3),
    st.sampled_from([50, 85, 100, 0]),
    st.sampled_from(["anywhere", "roadside"]),
    st.booleans(),
)
def test_the_solver_agrees_with_brute_force(land, deck, lives, percent, crossing_from, searching):
    def cards(deck):
        return {habitat: deck.count(habitat.letter) for habitat in Habitat}

    brute = BruteForce(land, percent, crossing_from, searching)
    odds = solve_rest(land, cards(deck), lives, percent, crossing_from, searching)
    for left in range(1, lives + 1):
        expected = {brute.name(at): float(brute.odds(deck, at, left)) for at in brute.tiles}
        assert odds.by_square(cards(deck), left) == pytest.approx(expected, abs=1e-12)
    call = next(habitat for habitat in Habitat if habitat.letter == deck[0])
    for at in brute.tiles:
        found = odds.of_moves(cards(deck[1:]), call, brute.name(at), lives)
        expected = {move: float(then) for move, then in brute.moves(deck[1:], deck[0], at, lives).items()}
        assert {str(move): then for move, then in found.items()} == pytest.approx(expected, abs=1e-12)


def test_a_whole_season_agrees_with_brute_force():
    land = Landscape(("F R # B", "B M FM -", "R - M F"), 2, 2, (("b2", "c2"),))
    brute = BruteForce(land, 50, "anywhere")
    expected = {brute.name(at): float(brute.odds("FFRRBBMM", at, 2)) for at in brute.tiles}
    assert starting_odds(land, 8, 2) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("lives", "chance"), [(1, 1 / 4), (2, 7 / 12)])
def test_four_tiles_and_four_calls(lives, chance):
    assert starting_odds(FOUR, 4, lives) == pytest.approx(dict.fromkeys(["a1", "b1", "a2", "b2"], chance))


def test_a_certainty_is_exactly_one():
    assert starting_odds(Landscape(("FR BM",)), 40, 1) == {"a1": 1, "b1": 1}


def test_a_map_without_tiles_has_no_odds():
    assert starting_odds(Landscape(("# .",), 1), 4, 1) == {}


def test_each_road_in_the_way_takes_a_flip():
    odds = solve(Landscape(("- F", "- F"), 1, 1), 4, 1)
    moves = {str(move): chance for move, chance in odds.of_moves({}, FOOD, "a1", 1).items()}
    assert moves == {"wait:a1": 0, "cross:b1": 0.5, "cross:b2": 0.25}


def test_a_turtle_that_can_move_may_not_wait():
    odds = solve(Landscape(("RB - MF", "RB - -", "F # #")), 8, 2)
    assert [str(move) for move in odds.of_moves({REFUGE: 2}, FOOD, "a2", 2)] == ["step:a3"]


def test_the_odds_before_a_call_are_the_mean_of_the_best_moves():
    odds, cards = solve(FOUR, 8, 2), {FOOD: 2, REFUGE: 1, MATES: 1}
    best = {c: max(odds.of_moves({**cards, c: cards[c] - 1}, c, "a1", 2).values()) for c in cards}
    assert odds.before_call(cards, "a1", 2) == pytest.approx(sum(best[c] * cards[c] for c in cards) / 4)


def test_a_turtle_without_lives_has_no_chance_and_no_moves():
    odds = solve(FOUR, 4, 1)
    assert (odds.before_call({}, "a1", 0), odds.of_moves({}, FOOD, "a1", 0)) == (0, {})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((6, 3), "calls"),
        ((400, 3), "calls"),
        ((16, 0), "lives"),
        ((16, 3, 101), "crossing_chance"),
        ((16, 3, 50, "bridge"), "crossing_from"),
    ],
)
def test_bad_settings_are_named(arguments, cause):
    with pytest.raises(BadSettings, match=cause):
        starting_odds(FOUR, *arguments)


@pytest.mark.parametrize(
    ("calls", "at", "lives", "cause"), [(8, "a1", 1, "deck"), (4, "c1", 1, "stand"), (4, "a1", 2, "lives")]
)
def test_a_question_beyond_the_table_is_refused(calls, at, lives, cause):
    with pytest.raises(ValueError, match=cause):
        solve(FOUR, 4, 1).before_call(full_deck(calls), at, lives)
