"""Compare: what the front and each student are shown of the teams' proposals."""

import html
import re
from functools import partial

import pytest

from classrooms.common.numbers import decimal
from classrooms.coursework import assignments
from classrooms.home_range.rescue.comparison import Comparison, Entry
from classrooms.lessons import setting_up
from games.home_range.rescue import Brief, Score
from games.home_range.settings import Settings
from games.home_range.suggestion import suggest
from tests.classroom import Desk, Pupil, new_teacher
from tests.games.home_range.boards import landscape
from tests.home_range.known import plain
from tests.home_range.rescue.teams import DESIGN, brief_in, culverts, field_test, in_rescue
from tests.lessons.classes import HX, NAMES, UNIT, go, on_screen, work

pytestmark = pytest.mark.django_db
COMPARE = "rescue-compare"


def wall(desk):
    return desk.client.get(f"{desk.path}steps/{COMPARE}/", headers=HX).text


def steer(desk, act, **sent):
    return desk.press(f"steps/{COMPARE}", act=act, **sent)


def cards(page):
    return {
        name: id
        for id, name in re.findall(r'(?s)id="proposal-(\d+)".*?<bdi[^>]*>(.*?)<', html.unescape(page))
    }


def side_by_side(page):
    return re.findall(r"<figcaption><bdi[^>]*>(.*?)<", html.unescape(page))


def turtle(pupil):
    return pupil.player.team_seats.last().name


def compared():
    """Each team has more culverts than the one before, and the last has no test."""
    desk, *pupils = in_rescue(NAMES[:4])
    for count, pupil in zip((1, 3, 6), pupils, strict=False):
        field_test(pupil, culverts(desk.season, *range(count)))
    go(desk, COMPARE)
    return desk, pupils


def test_teams_are_shown_by_turtle_name_and_ranked_only_when_the_teacher_says():
    desk, pupils = compared()
    names, middle = [turtle(one) for one in pupils[:3]], pupils[1].player.field_tests.get()
    for page in (wall(desk), work(pupils[0], COMPARE).text):
        assert list(cards(page)) == sorted(names)
        assert decimal(middle.score) not in plain(page[page.index('class="proposals"') :])
        assert not any(secret in page for secret in (*NAMES, middle.key, middle.reason))
    before = on_screen(desk, "projector/"), pupils[0].marks["work"]
    steer(desk, "rank", on="on")
    assert on_screen(desk, "projector/") != before[0]
    assert pupils[0].marks["work"] != before[1]
    for page in (wall(desk), work(pupils[0], COMPARE).text):
        assert list(cards(page)) == names[::-1]
        assert f"2. {names[1]} {decimal(middle.score)}" in html.unescape(plain(page))
    steer(desk, "rank")
    assert list(cards(wall(desk))) == sorted(names)


def test_the_front_and_each_student_choose_their_own_pair():
    desk, (ada, ben, cem, dee) = compared()
    ids, before = cards(wall(desk)), ada.marks["work"]
    steer(desk, "show", view="pair", whose="class", pair=f"{ids[turtle(cem)]} {ids[turtle(ben)]}")
    assert side_by_side(wall(desk)) == [turtle(cem), turtle(ben)]
    assert ada.marks["work"] == before
    assert side_by_side(work(ada, COMPARE, "?view=pair&whose=class").text)[0] == turtle(ada)
    assert len(side_by_side(work(dee, COMPARE, "?view=pair&whose=class&pair=999999").text)) == 2
    assert work(ada, COMPARE, "?view=all&whose=class").status_code == 400
    desk.press(f"people/{cem.player.pk}/remove", on="on")
    assert set(side_by_side(wall(desk))) == {turtle(ada), turtle(ben)}


def test_the_suggestion_reaches_nobody_until_it_is_revealed():
    desk, (ada, *_others) = compared()
    assert "computer" not in plain(work(ada, COMPARE, "?view=pair&whose=class&pair=0").text)
    ada.press(f"steps/{COMPARE}", act="reveal", on="on")
    assert "computer" not in plain(work(ada, COMPARE).text)
    steer(desk, "reveal", on="on")
    for page in (wall(desk), work(ada, COMPARE).text):
        assert f"suggestion</bdi>: {decimal(suggest(brief_in(desk.season)).score.total)}" in page
        assert "strong, but it may not be the best" in page
    steer(desk, "reveal")
    assert "strong, but" not in wall(desk) + work(ada, COMPARE).text


def test_all_classes_are_those_with_the_same_brief():
    rooms = [(teacher := new_teacher()).classrooms.create(name="A")]
    rooms += [teacher.classrooms.create(name=name) for name in "BC"]
    seeds = dict(zip(rooms, ("meadow", "meadow", "marsh"), strict=True))
    create = partial(setting_up.create, lesson=UNIT["rescue"])
    seasons = assignments.set_for(rooms, lambda room, **more: create(room, seed=seeds[room], **more))
    pupils = [Pupil(season, name) for season, name in zip(seasons, NAMES, strict=False)]
    for pupil in pupils:
        go(desk := Desk(pupil.season), DESIGN)
        field_test(pupil, culverts(pupil.season, 0))
        go(desk, COMPARE)
        assert ("All classes" in wall(desk)) == (pupil is not pupils[0])
    assert list(cards(work(pupils[0], COMPARE).text)) == [turtle(pupils[0])]
    page = work(pupils[0], COMPARE, "?view=maps&whose=all").text
    assert set(cards(page)) == {turtle(one) for one in pupils[:2]}
    assert "1 class had another landscape" in page


@pytest.mark.parametrize("view", ["maps", "pair", "shared"])
def test_each_view_works_with_no_proposal_and_with_one(view):
    desk, ada = in_rescue(NAMES[:1], COMPARE)
    assert "No team has run" in work(ada, COMPARE, f"?view={view}&whose=all").text
    field_test(ada, culverts(desk.season, 0))
    assert "0 of 1 proposal." in plain(work(ada, COMPARE, f"?view={view}&whose=all").text)


def test_the_good_ones_are_the_best_third_that_help():
    land = landscape("F R B M F R\nM B R F M B", road_after_column=1)
    brief = Brief(land, Settings(calls=4, lives=1))

    def entry(gain, culverts, **plantings):
        proposal = brief.proposal(culverts, plantings.items())
        return Entry(1, str(gain), proposal, Score(brief.unrescued.total + gain, {}))

    north, south = ("a1", "b1"), ("a2", "b2")
    best, twin = entry(5, [north], c1="F", f1="B"), entry(4, [north], c1="F")
    other, poor = entry(4.001, [north, south]), entry(-1, [south], f1="B")
    found = Comparison(brief, [poor, twin, best, other])
    assert [place for place, _one in found.ranked] == [1, 2, 2, 4]
    assert found.good == [best, other, twin]
    assert found.shared == [(north, 3), (("c1", "F"), 2)]
    assert (found.mixed, found.plantings) == (2, (2, 3))
    assert (found.pair([]), found.pair([twin])) == ([best, other], [twin, other])
    assert Comparison(brief, [poor, best]).good == [best]


def test_whoever_is_first_compares_their_own_tests():
    desk, ada, ben = in_rescue(NAMES[:2])
    for count in (1, 3):
        field_test(ada, culverts(desk.season, *range(count)))
    scores = [decimal(one.score) for one in ada.player.field_tests.order_by("pk")]
    go(desk, COMPARE)
    page = plain(work(ada, COMPARE).text)
    assert all(f"Test {number}: {score} turtles" in page for number, score in enumerate(scores, 1))
    assert "Test 1" not in wall(desk) + work(ben, COMPARE).text
    field_test(ben, culverts(desk.season, 2))
    assert len(cards(work(ada, COMPARE).text)) == 2
