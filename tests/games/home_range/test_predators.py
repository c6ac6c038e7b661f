import pytest

from games.chance import Chance
from games.contract import Role
from games.home_range.turtle import End, Temperament, boldness, dealt_temperament
from tests.games.home_range.boards import after, badger, fox, landscape, play, season, turtle

pytestmark = pytest.mark.quick
MEADOW = landscape("""
    F F F F
    F F F F
    F F F F
""")
SHY, AGGRESSIVE, BOLD = 2, 5, 8


def struck(*turtles, land=MEADOW, predators=None, seed="test"):
    state = season(land, "FF", *turtles, predators=predators or [badger("b2")], seed=seed)
    return [attack.seat for attack in play(state, "").last_round.attacks]


def test_the_danger_zone_is_a_plus_of_five_squares():
    assert {at for at in MEADOW.tiles if struck(turtle(at))} == {"b1", "a2", "b2", "c2", "b3"}


@pytest.mark.parametrize("refuge", ["R", "RF"])
def test_a_refuge_is_complete_protection(refuge):
    land = landscape(f"{refuge} B B")
    assert struck(turtle("a1", 9), turtle("c1", 7, seat=2), land=land, predators=[badger("b1")]) == [2]


def test_a_predator_strikes_once_at_the_boldest():
    assert struck(turtle("b1", 7), turtle("b2", 9, seat=2), turtle("b3", 8, seat=3)) == [2]


def test_a_tie_goes_to_a_seeded_draw():
    assert {struck(turtle("b1"), turtle("b3", seat=2), seed=str(seed))[0] for seed in range(12)} == {1, 2}


def test_attacks_follow_moves_and_wandering_follows_attacks():
    state = season(MEADOW, "FF", turtle("c2"), predators=[badger("b2")], dice={"wander": [2]})
    assert after(state, "step:d2").lives == 3
    assert after(state, "step:b2").lives == 2


def test_two_predators_can_strike_one_turtle_but_not_a_dead_one():
    pair = [badger("b2"), fox("b2")]
    assert struck(turtle("b1"), turtle("b3", 7, seat=2), predators=pair) == [1, 1]
    assert struck(turtle("b1", lives=1), turtle("b3", 7, seat=2), predators=pair) == [1, 2]


@pytest.mark.parametrize("role", [Role.COMPUTER, Role.LATE, Role.TEACHER])
def test_an_unscored_turtle_never_draws_an_attack_away(role):
    assert struck(turtle("b1", 7), turtle("b2", 9, seat=2, role=role)) == [1, 2]


@pytest.mark.parametrize(("role", "seats"), [(Role.STUDENT, [2]), (Role.LATE, [1, 2])])
def test_a_stand_in_draws_an_attack_away_only_as_its_turtle_would(role, seats):
    bolder = turtle("b2", 9, seat=2, role=Role.COMPUTER, stands_for=role)
    assert struck(turtle("b1", 7), bolder) == seats


def test_a_hatchling_is_never_attacked():
    assert struck(turtle("b2", role=Role.HATCHLING)) == []


@pytest.mark.parametrize(("deadly", "lives", "end"), [(False, 2, None), (True, 0, End.PREDATOR)])
def test_a_strike_takes_a_life_or_the_season(deadly, lives, end):
    hurt = after(
        season(MEADOW, "FF", turtle("b2", BOLD), predators=[badger("b2")], deadly_attacks=deadly), ""
    )
    assert (hurt.lives, hurt.end) == (lives, end)


def test_a_shy_turtle_shrugs_off_the_first_strike_only():
    state = season(MEADOW, "FFF", turtle("b2", SHY), predators=[badger("b2")])
    assert (after(state, "").lives, after(state, "", "").lives) == (3, 2)


@pytest.mark.parametrize(
    ("rolls", "lives", "injured"), [([3], 2, False), ([4], 3, True), ([6, 4], 3, True), ([4, 1], 2, True)]
)
def test_an_aggressive_turtle_always_fights_and_wins_at_the_price_of_an_injury(rolls, lives, injured):
    state = season(MEADOW, "FFF", turtle("b2", AGGRESSIVE), predators=[badger("b2")], dice={"fight": rolls})
    fighter = after(state, *[""] * len(rolls))
    assert (fighter.lives, fighter.injured) == (lives, injured)


@pytest.mark.parametrize(("roll", "to"), [(1, "b1"), (2, "c2"), (3, "b3"), (4, "a2"), (5, "b2"), (6, "b2")])
def test_a_die_moves_a_badger(roll, to):
    state = season(MEADOW, "FF", predators=[badger("b2")], dice={"wander": [roll, 1]})
    assert play(state, "").predators[0].at == to


@pytest.mark.parametrize(("rolls", "to"), [([2, 2], "c1"), ([3, 2], "b1"), ([1, 4], "a1")])
def test_a_fox_rolls_twice_and_is_stopped_by_rocks_and_the_edge_but_not_by_roads(rolls, to):
    land = landscape(
        """
        F - F
        # F F
        """,
        road_after_column=1,
    )
    assert play(season(land, "FF", predators=[fox("a1")], dice={"wander": rolls}), "").predators[0].at == to


def test_a_predator_strikes_across_a_road():
    assert struck(turtle("a1"), land=landscape("F F", road_after_column=1), predators=[fox("b1")]) == [1]


def test_temperaments_are_dealt_in_seeded_blocks_of_three():
    dealt = [dealt_temperament(Chance("meadow"), seat) for seat in range(1, 61)]
    blocks = {tuple(dealt[first : first + 3]) for first in range(0, 60, 3)}
    assert all(set(block) == set(Temperament) for block in blocks)
    assert len(blocks) > 3


@pytest.mark.parametrize(
    ("name", "values"), [("shy", {1, 2, 3}), ("aggressive", {4, 5, 6}), ("bold", {7, 8, 9})]
)
def test_boldness_follows_temperament(name, values):
    assert {boldness(Chance("meadow"), seat, Temperament(name)) for seat in range(1, 31)} == values
