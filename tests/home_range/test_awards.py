import pytest

from classrooms.home_range.review.awards import awards
from classrooms.home_range.review.results import outcomes
from tests.home_range.known import ROWS, SCRIPTS, drawn_season, play

pytestmark = [pytest.mark.django_db, pytest.mark.quick]


def titles(scripts):
    desk, _pupils = play(drawn_season(ROWS, "FMRB", {"lives": 1}), scripts)
    return {
        award.title: [one.seat.number for one in award.winners] for award in awards(outcomes(desk.season))
    }


def test_a_lone_survivor_that_roamed_farthest_is_no_homebody():
    won = titles({name: SCRIPTS[name] for name in ("Zoë", "Fay")})
    assert won["Explorer"] == [1]
    assert "Homebody" not in won


def test_a_survivor_that_roamed_less_than_another_turtle_is_one():
    won = titles({"Zoë": SCRIPTS["Zoë"], "Eva": SCRIPTS["Eva"]})
    assert (won["Homebody"], won["Explorer"]) == ([1], [2])
