"""Searching, as a class meets it: on the board, in stories, in the review and on paper."""

import re
from types import SimpleNamespace

import pytest

from classrooms.home_range.review import chances
from classrooms.home_range.review.judgement import Stage, judge
from classrooms.home_range.screens import student
from games.home_range import histories
from games.home_range.movement import Kind
from games.home_range.settings import Settings
from games.home_range.simulate import simulate
from tests.classroom import Desk, Pupil, assert_replays, new_season
from tests.games.home_range.boards import landscape, season, turtle
from tests.home_range.known import own_page, review

pytestmark = pytest.mark.django_db


def offered(pupil):
    return set(re.findall(r'data-move="([^"]+)"', pupil.text))


def stranded(names, **rules):
    """Around j1 there is only Refuge, and the deck begins with Refuge, Basking, Mates and Mates."""
    season = new_season({"calls": 16, **rules}, seed="meadow", play_seed="meadow", auto_close=False)
    desk, pupils = Desk(season), [Pupil(season, name) for name in names.split()]
    desk.press("start")
    for pupil in pupils:
        pupil.send("settle:j1")
    desk.next_call()
    return desk, *pupils


def test_a_search_from_the_board_to_the_debrief():
    desk, ada = stranded("Ada", searching=True)
    desk.next_call()
    assert offered(ada) == {"wait:j1", "search:i1", "search:j2"}
    assert 'data-key="Left" aria-label="Search west to i1, and lose a life"' in ada.text
    assert "i1: Refuge. Your turtle can search here." in own_page(ada, "map/").text
    assert ada.send("search:i1").status_code == 200
    desk.next_call()
    assert ada.marks["at"] == "i1"
    assert "No Basking tile was in reach. Your turtle lost a life, and searched on to i1." in ada.text
    desk.next_call()
    assert offered(ada) == {"wait:i1"}
    assert "On its last life, it can't search." in ada.text
    desk.press("end")
    assert_replays(desk.season)
    assert "Search to i1" in own_page(ada, "debrief/").text
    assert "1 turtle was trapped and lost a life." in review(desk, "replay/frame/?call=2").text


def test_turtles_on_one_square_are_each_offered_their_own_moves():
    """A class's screens are drawn from one `Playing`, which keeps what they have in common."""
    turtles = turtle("a1", 8, seat=1), turtle("a1", 2, seat=2), turtle("a1", 2, seat=3, lives=1)
    state, kept = season(landscape("B R F"), "FF", *turtles, dashes=True, searching=True), {}
    stage, match = SimpleNamespace(season=SimpleNamespace(auto_close=True)), SimpleNamespace(solo=False)
    playing = SimpleNamespace(
        state=state, match=match, this_round=lambda key, draw: kept.setdefault(key, draw())
    )
    drawn = [student._from_its_square(stage, playing, state.land, one).parts["choices"] for one in turtles]
    assert [set(re.findall(r'data-move="(.+?)"', str(buttons))) for buttons in drawn] == [
        {"wait:a1", "search:b1", "dash:c1"},
        {"wait:a1", "search:b1"},
        {"wait:a1"},
    ]


@pytest.mark.parametrize("searching", [False, True])
def test_the_rules_tell_of_it_only_where_it_holds(searching):
    desk, ada = stranded("Ada", searching=searching)
    for page in (own_page(ada, "rules/"), desk.client.get(f"{desk.path}paper/")):
        assert ("may search instead of waiting" in page.text) is searching
    assert "may search instead of waiting" in ada.client.get("/rules/").text


def test_a_search_is_weighed_like_any_move_and_raises_the_odds():
    settings = Settings(calls=8, searching=True)
    turtles = histories.read(simulate(settings, "meadow", "pond", 20, "random")).values()
    weighed = [choice for one in turtles for choice in judge(one).at(Stage.MOVE)]
    assert any(one.chosen.kind is Kind.WAIT and one.better.kind is Kind.SEARCH for one in weighed)
    assert any(one.chosen.kind is Kind.SEARCH and one.cost == 0 < one.odds for one in weighed)
    land = next(iter(turtles)).land
    with_it, without = (sum(chances.by_start(land, one).values()) for one in (settings, Settings(calls=8)))
    assert with_it > without
