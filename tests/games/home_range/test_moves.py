import pytest

from games.contract import Choice, IllegalMove
from games.home_range.turtle import End
from tests.games.home_range.boards import GAME, after, landscape, moves, play, season, turtle

pytestmark = pytest.mark.quick
ROAD = landscape(
    """
    F B R F
    B M F R
    """,
    road_after_column=2,
)
CROSSROADS = landscape(
    """
    B B B
    B B F
    B B B
    F B F
    """,
    road_after_column=2,
    road_after_row=3,
)


def test_a_turtle_steps_north_south_east_or_west_but_not_diagonally():
    land = landscape("""
        F F F
        F B F
        F F F
    """)
    assert moves(land, "b2", "F") == {"step:b1", "step:c2", "step:b3", "step:a2"}


def test_a_turtle_on_a_matching_tile_may_stay_or_step():
    assert moves(landscape("F F B"), "a1", "F") == {"stay:a1", "step:b1"}


@pytest.mark.parametrize("picture", ["B # F", "B . F", "B - F", "- B F"])
def test_a_turtle_with_no_match_in_reach_can_only_wait(picture):
    assert moves(landscape(picture), "a1", "F") == {"wait:a1"}


def test_a_double_tile_answers_both_calls():
    land = landscape("F BR")
    assert [moves(land, "a1", call) for call in "BRM"] == [{"step:b1"}, {"step:b1"}, {"wait:a1"}]


def test_a_road_bars_a_step_and_a_trapped_turtle_may_cross_to_any_match():
    assert moves(ROAD, "b2", "F") == {"wait:b2", "cross:c2", "cross:d1"}


def test_a_turtle_may_cross_from_anywhere_even_when_it_is_not_trapped():
    assert moves(ROAD, "a1", "F") == {"stay:a1", "cross:c2", "cross:d1"}


def test_a_roadside_crossing_starts_beside_a_road_that_is_in_the_way():
    assert moves(ROAD, "a1", "F", "roadside") == {"stay:a1"}
    assert moves(CROSSROADS, "b1", "F", "roadside") == {"wait:b1", "cross:c2", "cross:c4"}


def test_a_culvert_works_both_ways_when_its_far_end_matches():
    land = landscape("M F", road_after_column=1, culverts=[["a1", "b1"]])
    assert moves(land, "a1", "F") == {"culvert:b1", "cross:b1"}
    assert moves(land, "b1", "M") == {"culvert:a1", "cross:a1"}
    assert moves(land, "a1", "B") == {"wait:a1"}


def test_waiting_costs_a_life_and_the_last_life_ends_the_season():
    state = season(landscape("B"), "FFFF", turtle("a1", lives=2))
    assert (after(state, "wait:a1").lives, after(state, "wait:a1").end) == (1, None)
    lost = after(state, "wait:a1", "wait:a1")
    assert (lost.lives, lost.end) == (0, End.TRAPPED)


def test_a_turtle_that_gets_through_every_call_has_survived():
    state = season(landscape("F B"), "FBM", turtle("a1"))
    assert after(state, "stay:a1", "step:b1", "wait:b1").end is End.SURVIVED


def test_losing_the_last_life_on_the_last_call_is_no_survival():
    assert after(season(landscape("B"), "F", turtle("a1", lives=1)), "wait:a1").end is End.TRAPPED


@pytest.mark.parametrize(
    ("to", "flips", "at", "lives", "end"),
    [
        ("c2", [True], "c2", 3, None),
        ("c2", [False], "a1", 0, End.ROAD),
        ("c4", [True, True], "c4", 3, None),
        ("c4", [True, False], "a1", 0, End.ROAD),
        ("c4", [False], "a1", 0, End.ROAD),
    ],
)
def test_a_crossing_takes_a_flip_for_each_road_and_failure_ends_the_season(to, flips, at, lives, end):
    state = season(CROSSROADS, "FF", turtle("a1"), dice={"crossing": flips})
    outcome = GAME.close(state, {1: Choice(f"cross:{to}")}).outcome
    crosser = outcome["turtles"]["t1"]
    assert (crosser["at"], crosser["lives"], crosser["end"]) == (at, lives, end)
    assert outcome["moves"][0]["rolls"] == {"crossing": flips}


@pytest.mark.parametrize(
    ("picture", "made"), [("F F F", "stay:a1"), ("B F F", "step:b1"), ("B B F", "wait:a1")]
)
def test_an_automatic_move_stays_else_steps_else_waits_and_never_crosses(picture, made):
    state = season(landscape(picture, road_after_column=2), "FF", turtle("a1"))
    moved = play(state, "").last_round.moves[1]
    assert (f"{moved.kind}:{moved.to}", moved.auto) == (made, True)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("wait:a1", "not_trapped"),
        ("step:b1", "out_of_reach"),
        ("cross:c1", "out_of_reach"),
        ("?", "out_of_reach"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(move, reason):
    with pytest.raises(IllegalMove) as refusal:
        GAME.act(season(ROAD, "FF", turtle("a1")), 1, Choice(move))
    assert refusal.value.reason == reason
