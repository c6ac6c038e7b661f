from itertools import pairwise, product

import pytest

from games.contract import RuleError
from games.race.board import Story, throw

pytestmark = pytest.mark.quick
TURTLES = {5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59}
EVERY_THROW = list(product(range(63), range(1, 7), range(1, 7)))


@pytest.mark.parametrize(
    ("origin", "dice", "square", "skip"),
    [
        (0, (3, 2), 10, 0),
        (0, (3, 3), 12, 0),
        (46, (2, 2), 0, 0),
        (51, (4, 4), 51, 0),
        (55, (2, 2), 63, 0),
        (60, (3, 4), 52, 2),
        (60, (6, 6), 39, 0),
        (0, (5, 4), 53, 0),
        (0, (4, 5), 53, 0),
        (0, (6, 3), 26, 0),
        (0, (3, 6), 26, 0),
        (1, (5, 4), 10, 0),
        (16, (1, 2), 19, 1),
        (28, (1, 2), 31, 2),
        (58, (5, 4), 0, 0),
    ],
)
def test_worked_throws(origin, dice, square, skip):
    thrown = throw(origin, *dice)
    assert (thrown.square, thrown.skip) == (square, skip)


def test_every_throw_ends_where_a_pawn_may_rest():
    assert {throw(*each).square for each in EVERY_THROW} <= set(range(64)) - TURTLES - {6, 42, 58}


def test_every_path_goes_square_by_square_but_for_the_jumps():
    steps = {step for each in EVERY_THROW for step in pairwise((each[0], *throw(*each).path))}
    assert {(a, b) for a, b in steps if abs(a - b) != 1} == {(0, 26), (0, 53), (6, 12), (42, 39), (58, 0)}


def test_a_throw_tells_its_bounce_and_each_story_on_the_way():
    thrown = throw(60, 6, 6)
    assert thrown.path == (61, 62, *range(63, 41, -1), 39)
    assert thrown.met == ((54, Story.TURTLE, 11), (42, Story.BOTTLE, 23))
    assert (thrown.bounced, thrown.hazard) == (True, Story.BOTTLE)


def test_an_exact_landing_is_no_bounce():
    thrown = throw(55, 2, 2)
    assert [met.story for met in thrown.met] == [Story.TURTLE, Story.BEACH]
    assert (thrown.bounced, thrown.hazard) == (False, None)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((-1, 1, 1), "bad_square"),
        ((63, 1, 1), "bad_square"),
        (("3", 1, 1), "bad_square"),
        ((0, 0, 1), "bad_dice"),
        ((0, 1, 7), "bad_dice"),
        ((0, 1, 2.0), "bad_dice"),
    ],
)
def test_bad_input_is_refused(arguments, reason):
    with pytest.raises(RuleError) as refusal:
        throw(*arguments)
    assert refusal.value.reason == reason
