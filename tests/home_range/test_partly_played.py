"""A result says which classes and students are in it for only a part."""

import re
from fractions import Fraction

import pytest

from classrooms.home_range.review.fair_test import FairTest
from tests.classroom import new_teacher
from tests.home_range import by_hand
from tests.home_range.by_hand import having, in_100
from tests.home_range.known import known_season, plain, review, rows_of, table_after
from tests.home_range.legs import ROAD, choose, gathered, play_leg, play_round

pytestmark = pytest.mark.django_db


def notes(page):
    return [plain(note) for note in re.findall(r"data-notes>(.*?)</p>", page)]


def counted(*desks):
    rows = (row for desk in desks for row in rows_of(review(desk, "downloads/turtles.csv").content))
    return having(list(rows), group="class")


def play_half(pupil):
    while choose(pupil):
        pass


def test_compare_marks_a_class_that_has_played_one_half_and_one_that_ended_early():
    teacher, desks = new_teacher(), []
    for name, calls in (("8A", 4), ("8B", 0), ("8C", 2)):
        desk, pupils = gathered(ROAD, 2, classroom=teacher.classrooms.create(name=name))
        play_leg(desk, pupils)
        desk.press("start")
        for _round in range(calls and calls + 1):
            play_round(desk, pupils)
        desk.press("end")
        desks.append(desk)
    page = review(desks[0], "compare/").text
    said = "Only the first half was played by: 8B. A half was ended early by: 8C."
    assert notes(page) == [said]
    assert said in FairTest([desk.season for desk in desks]).charts()["gap"]().caption

    def bars(*own):
        shares = (by_hand.measure("trapped", having(counted(*own), world=w)) for w in ("control", "changed"))
        return [str(in_100(Fraction(*share))) for share in shares]

    assert table_after(page, 'data-chart="gap"') == [
        ["All classes", *bars(*desks)],
        ["8A", *bars(desks[0])],
        ["8B (one half)", *bars(desks[1])],
        ["8C (ended early)", *bars(desks[2])],
    ]
    assert notes(review(desks[0]).text) == []


def test_compare_marks_a_season_that_was_ended_early():
    whole, _pupils = known_season()
    short, _pupils = known_season(2, classroom=whole.season.classroom)
    short.press("end")
    page = review(whole, "compare/").text
    assert notes(page) == [
        "Only partly played: B, Year 8 (ended after call 2 of 4). "
        "A turtle that was stopped counts until then."
    ]
    assert ["ended after call 2 of 4" in row[0] for row in table_after(page, 'id="singles"')] == [False, True]
    pooled = table_after(page, 'data-chart="comparison"')[0]
    assert pooled == ["All seasons", str(by_hand.survival(counted(whole, short))[-1][-1])]


def test_homework_says_who_is_halfway_and_who_is_in_no_figure_yet():
    desk, (done, resting, going_on, begun) = gathered(ROAD, 4, pace="own")
    for pupil in (done, resting, going_on):
        play_half(pupil)
    for pupil in (done, going_on):
        pupil.press("go-on")
    play_half(done)
    choose(begun)
    said = (
        "2 students count in one world only. "
        "2 halves are still being played, and are in no figure. Turtles that die finish sooner."
    )
    page = review(desk).text
    assert notes(page) == notes(review(desk, "compare/").text) == [said]
    assert "not in these figures" not in page
    for pupil in (going_on, begun):
        play_half(pupil)
    for pupil in (resting, begun):
        pupil.press("go-on")
        play_half(pupil)
    assert notes(review(desk).text) == []
