import pytest

from games.contract import IllegalMove
from games.home_range import bots, histories
from games.home_range.odds import starting_odds
from games.home_range.settings import Event, Settings
from games.home_range.simulate import simulate
from games.home_range.story import Story
from games.home_range.turtle import End
from tests.games.home_range import referee
from tests.games.home_range.boards import GAME, after, landscape, season, turtle
from tests.games.home_range.referee_maps import Foul

pytestmark = pytest.mark.quick

CORNER = landscape(
    """
    F - F
    # B R
    F M F
    """
)
BUSY = Settings(
    searching=True, dashes=True, road=True, parasites=True, disease=True, events=(Event.WILDFIRE,)
)


def choices(land, at, call="F", lives=3, searching=True, **settings):
    state = season(land, call, turtle(at, lives=lives), searching=searching, **settings)
    return {str(move) for move in state.moves_of(state.turtles[1])}


def test_a_trapped_turtle_searches_to_any_tile_that_it_could_step_to():
    assert choices(CORNER, "b2") == {"wait:b2", "search:b1", "search:c2", "search:b3"}


def test_none_searches_as_printed_or_on_its_last_life_or_with_an_answer_in_reach():
    assert choices(CORNER, "b2", searching=False) == choices(CORNER, "b2", lives=1) == {"wait:b2"}
    assert choices(CORNER, "b2", "M") == {"step:b3"}
    with pytest.raises(IllegalMove):
        after(season(CORNER, "FF", turtle("b2", lives=1), searching=True), "search:c2")


def test_a_search_takes_a_culvert_but_crosses_no_road():
    assert choices(landscape("B R F", road_after_column=1), "a1") == {"wait:a1", "cross:c1"}
    piped = landscape("B R F", road_after_column=1, culverts=[["a1", "b1"]])
    assert choices(piped, "a1") == {"wait:a1", "search:b1", "cross:c1"}


def test_it_loses_a_life_rolls_for_a_parasite_and_does_not_mate():
    rules = {"searching": True, "parasites": True, "disease": True, "dice": {"parasite": [1]}}
    one = after(season(landscape("B F R M"), "MM", turtle("a1"), **rules), "search:b1")
    assert (one.at, one.lives, one.parasites, one.eggs, one.mated_on) == ("b1", 2, 1, 0, ())


def test_a_sick_turtle_rests_where_its_search_ends():
    state = season(landscape("F R B M"), "MM", turtle("a1", rests_needed=2), searching=True)
    assert (after(state, "search:b1").rests_needed, after(state, "wait:a1").rests_needed) == (1, 2)


def test_an_automatic_move_is_never_a_search():
    waited = after(season(CORNER, "FF", turtle("b2"), searching=True), "")
    assert (waited.at, waited.lives) == ("b2", 2)


def test_the_careful_bot_goes_to_the_best_mixed_tile_or_waits_on_it():
    def move(at):
        state = season(landscape("B B B R M # F"), "FRBM", turtle(at), searching=True)
        return str(bots.move("careful", state, state.turtles[1]))

    assert [move(at) for at in ("b1", "c1", "d1", "e1")] == ["search:c1", "search:d1", "wait:d1", "search:d1"]


def test_the_random_bot_picks_among_them_all():
    state = season(CORNER, "FF", *(turtle("b2", seat=seat) for seat in range(1, 41)), searching=True)
    assert set(map(str, bots.moves("random", state).values())) == choices(CORNER, "b2")


def test_exact_odds_allow_for_it():
    """From a1 it searches its way east, and only RFBM and BFRM, of the 24 decks, call it back too often."""
    land = landscape("F - RB MF")
    assert starting_odds(land, 4, 3)["a1"] == 0
    assert starting_odds(land, 4, 3, searching=True)["a1"] == pytest.approx(22 / 24)
    assert starting_odds(land, 4, 1, searching=True) == starting_odds(land, 4, 1)


@pytest.mark.parametrize("bot", bots.BOTS)
def test_every_bot_searches_by_the_rules(bot):
    record = simulate(BUSY, "meadow", "pond", 30, bot)
    assert referee.check(record)["search"] > 0
    record["settings"]["searching"] = False
    with pytest.raises(Foul, match="searches"):
        referee.check(record)


def test_a_search_counts_as_trapped_and_as_a_life_lost_to_it():
    record = simulate(Settings(searching=True), "meadow", "pond", 30, "random")
    moves = [move for round in record["rounds"] for move in round["moves"]]
    assert any(move["kind"] == "search" for move in moves)
    for seat, history in histories.read(record).items():
        missed = sum(move["turtle"] == f"t{seat}" and move["kind"] in ("wait", "search") for move in moves)
        assert history.times_trapped == missed
        assert [loss.cause for loss in Story(history, True).losses] == [End.TRAPPED] * missed


def test_a_season_stored_before_the_setting_stays_without_it():
    plan = GAME.plan({}, "meadow", "pond")
    del plan["settings"]["searching"]
    state = GAME.load(GAME.dump(GAME.new(plan)))
    assert state.settings == Settings()
    assert GAME.dump(state)["plan"] == plan
    assert "searching" not in GAME.record(state, [])["settings"]
