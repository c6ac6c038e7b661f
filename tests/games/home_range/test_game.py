import pytest

from games.contract import Choice, IllegalMove, Phase, Role
from games.home_range.settings import KEYS
from games.home_range.turtle import End, Temperament
from tests.games.home_range.boards import GAME, lobby, play, under_way
from tests.games.home_range.seasons import EVERYTHING_IN, record_of

pytestmark = pytest.mark.quick


def reason(action, *args):
    with pytest.raises(IllegalMove) as refusal:
        action(*args)
    return refusal.value.reason


def test_turtles_may_share_a_start_and_one_that_did_not_choose_gets_a_tile():
    placing = GAME.start(lobby({}, [1, 2, 3]))
    choice = Choice(f"settle:{placing.land.tiles[0]}")
    assert GAME.act(placing, 1, choice) is None
    state = GAME.close(placing, {1: choice, 2: choice}).state
    assert state.turtles[1].at == state.turtles[2].at == placing.land.tiles[0]
    assert state.turtles[3].at in state.land.tiles
    assert (state.phase, state.round, GAME.status(state).actors) == (Phase.PLAY, 1, {1, 2, 3})


def test_a_turtle_settles_only_on_a_tile():
    placing = GAME.start(lobby({}, [1]))
    rock = next(at for at, text in placing.land.squares.items() if text == "#")
    for at in (rock, "k9", ""):
        assert reason(GAME.act, placing, 1, Choice(f"settle:{at}")) == "not_a_tile"
    assert reason(GAME.act, placing, 1, Choice("step:a1")) == "settle_first"


def test_a_temperament_is_chosen_only_where_allowed_and_before_settling():
    for temperament in Temperament:
        state = GAME.act(lobby({"temperament": "chosen"}, [1]), 1, Choice(f"temperament:{temperament}"))
        assert state.turtles[1].temperament is temperament
    shy = Choice("temperament:shy")
    assert reason(GAME.act, lobby({}, [1]), 1, shy) == "temperament_fixed"
    assert reason(GAME.act, under_way({"temperament": "chosen"}, [1]), 1, shy) == "temperament_fixed"


def test_nothing_is_played_before_the_start_or_after_the_end():
    waiting, over = lobby({}, [1]), under_way({"calls": 4}, [1], rounds=4)
    assert (
        reason(GAME.act, waiting, 1, Choice("settle:a1")) == reason(GAME.close, waiting, {}) == "not_started"
    )
    assert reason(GAME.act, over, 1, Choice("stay:a1")) == reason(GAME.close, over, {}) == "over"
    assert reason(GAME.join, over, 2, Role.LATE) == "over"


def test_a_second_start_changes_nothing():
    state = under_way({}, [1])
    assert GAME.start(state) == state


def test_a_latecomer_is_waited_for_only_once_it_has_settled():
    state = GAME.join(under_way({"lives": 5}, [1], rounds=2), 2, Role.LATE)
    assert GAME.status(state).actors == {1}
    state = GAME.act(state, 2, GAME.computer_choice(state, 2))
    assert (GAME.status(state).actors, state.turtles[2].joined_round) == ({1, 2}, 3)


def test_leaving_and_stopping_give_no_verdict():
    state = under_way({}, [1, 2])
    left = GAME.leave(state, 1)
    assert reason(GAME.act, left, 1, Choice("stay:a1")) == "out"
    assert GAME.come_back(left, 1) == state
    stopped = GAME.stop(play(left, "")).state
    assert [turtle.end for turtle in stopped.turtles.values()] == [End.LEFT, End.STOPPED]


def test_the_record_has_its_published_shape():
    record = record_of(EVERYTHING_IN["settle"], "meadow", range(1, 16))
    assert set(record) == {
        *("format", "rules_version", "seed", "play_seed", "settings"),
        *("calls", "landscape", "predators", "turtles", "rounds"),
    }
    assert tuple(record["settings"]) == KEYS
    assert set(record["turtles"][0]) == {"id", "role", "joined_round", "temperament", "boldness", "start"}
    shapes = {
        "events": {"name", "patch", "rolls", "landscape"},
        "moves": {"turtle", "kind", "to", "auto", "rolls"},
        "attacks": {"predator", "turtle", "roll", "result"},
        "wander": {"rolls", "at"},
    }
    assert set(record["rounds"][0]) == {*shapes, "turtles"}
    for part, keys in shapes.items():
        assert {frozenset(entry) for round in record["rounds"] for entry in round[part]} == {frozenset(keys)}
