import pytest

from games.contract import IllegalMove
from games.home_range.bots import BOTS
from games.home_range.settings import Settings
from games.home_range.simulate import simulate
from tests.games.home_range import referee
from tests.games.home_range.boards import after, landscape, season, turtle

pytestmark = pytest.mark.quick

SHY, AGGRESSIVE, BOLD = 2, 5, 8


def choices(land, at, boldness=BOLD, dashes=True):
    state = season(land, "F", turtle(at, boldness), dashes=dashes)
    return {str(move) for move in state.moves_of(state.turtles[1])}


def test_a_trapped_turtle_dashes_two_steps_straight_or_round_a_corner():
    land = landscape(
        """
        B - F F
        B F B B
        """
    )
    assert choices(land, "a1") == {"dash:c1", "dash:b2", "wait:a1"}
    assert choices(land, "a1", dashes=False) == choices(land, "a1", SHY) == {"wait:a1"}
    assert choices(land, "b1") == {"step:c1", "step:b2"}


def test_a_dash_passes_no_rock_road_or_culvert():
    assert choices(landscape("B # F"), "a1") == {"wait:a1"}
    land = landscape("B B F", road_after_column=2, culverts=[["b1", "c1"]])
    assert choices(land, "a1") == {"wait:a1", "cross:c1"}


@pytest.mark.parametrize(("boldness", "allowed"), [(SHY, 0), (AGGRESSIVE, 1), (BOLD, 2)])
def test_bolder_turtles_have_more_dashes(boldness, allowed):
    state = season(landscape("R B F"), "FRFR", turtle("a1", boldness), dashes=True)
    script = ["dash:c1", "dash:a1", "dash:c1"]
    assert after(state, *script[:allowed]).lives == 3
    with pytest.raises(IllegalMove):
        after(state, *script[: allowed + 1])


def test_only_the_tile_that_it_arrives_on_is_visited_and_it_mates_there():
    state = season(
        landscape("R B M"), "MF", turtle("a1"), dashes=True, parasites=True, dice={"parasite": [6]}
    )
    dashed = after(state, "dash:c1")
    assert (dashed.visited, dashed.eggs) == (("a1", "c1"), 4)


def test_an_automatic_move_is_never_a_dash():
    waited = after(season(landscape("R B F"), "FF", turtle("a1"), dashes=True), "")
    assert (waited.at, waited.lives, waited.dashes_left) == ("a1", 2, 2)


@pytest.mark.parametrize("bot", BOTS)
def test_every_bot_dashes_by_the_rules(bot):
    assert referee.check(simulate(Settings(dashes=True, road=True), "meadow", "pond", 30, bot))["dash"] > 3
