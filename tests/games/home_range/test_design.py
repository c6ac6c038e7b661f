import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.chance import Chance
from games.contract import Choice, IllegalMove, Role
from games.home_range import design
from games.home_range.grid import SQUARES
from tests.games.home_range.boards import GAME, landscape, lobby, under_way
from tests.games.home_range.referee_maps import Map, check_home_range
from tests.games.home_range.seasons import quick, seeds

pytestmark = pytest.mark.quick
BLOCK = """
    F R B M F
    R B M F R
    B M F R B
    M F R B M
"""


def draft(picture):
    squares = landscape(picture).squares
    return "".join(squares.get(at, ".") for at in SQUARES)


def settle(picture, at="a1"):
    placing = GAME.start(lobby({"mode": "build"}, [1]))
    return GAME.close(placing, {1: Choice(f"settle:{at}", draft(picture))}).state.turtles[1]


def test_a_player_lays_twenty_tiles_and_starts_on_any():
    builder = settle(BLOCK, "e4")
    assert (builder.at, design.to_draft(builder.home)) == ("e4", draft(BLOCK))


def test_islands_are_accepted():
    islands = """
        F R B M F . R B
        B M F R B . M F
        R M F R . . B M
    """
    assert len(settle(islands).home.tiles) == 20


@pytest.mark.parametrize(
    ("picture", "at", "reason", "details"),
    [
        ("F R B", "a1", "tiles_left", {"count": 17}),
        ("F F F F F F", "a1", "too_many_tiles", {}),
        ("F RB", "a1", "bad_draft", {}),
        ("F #", "a1", "bad_draft", {}),
        (BLOCK, "f1", "not_a_tile", {}),
        (
            "F R B M F R B M F . \n R B M F R B M F R . \n B . . . . . . . . M",
            "a1",
            "lonely_tile",
            {"square": "j3"},
        ),
    ],
)
def test_an_illegal_range_is_refused_with_its_reason(picture, at, reason, details):
    with pytest.raises(IllegalMove) as refusal:
        settle(picture, at)
    assert (refusal.value.reason, refusal.value.details) == (reason, details)


def test_an_unfinished_range_is_completed_when_placing_closes():
    placing, unfinished = GAME.start(lobby({"mode": "build"}, [1])), Choice(draft=draft("F R B"))
    assert GAME.act(placing, 1, unfinished) is None
    builder = GAME.close(placing, {1: unfinished}).state.turtles[1]
    check_home_range(Map(builder.home.to_json()))
    assert builder.home.rows[0].startswith("F R B")
    assert builder.at in builder.home.tiles


@quick(120)
@given(st.integers(0, 20), seeds)
def test_any_draft_is_completed_legally_and_loses_only_lonely_tiles(laid, seed):
    squares, hand = Chance(seed).shuffled(SQUARES, "squares"), Chance(seed).shuffled("FRBM" * 5, "letters")
    begun = design.EMPTY.changed(dict(zip(squares[:laid], hand, strict=False)))
    done = design.completed(begun, Chance(seed), 1)
    check_home_range(Map(done.to_json()))
    lost = {at for at in begun.tiles if done.squares[at] != begun.squares[at]}
    assert lost <= set(design.lonely_tiles(begun))


def test_a_range_laid_late_bears_the_marks_of_earlier_events():
    state = under_way({"mode": "build", "calls": 4, "events": ["drought"]}, [1], rounds=2)
    state = GAME.act(GAME.join(state, 2, Role.LATE), 2, Choice("settle:a1", draft(BLOCK)))
    change = state.happenings[0].change_for(2)
    assert (len(change.changed_tiles), change.after) == (2, state.turtles[2].home)
