"""A lesson whose game never came to an end stays open, and an absentee does its steps all the same."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from classrooms.coursework.gradebook import gradebook
from classrooms.data import housekeeping
from classrooms.models import Player, Season
from classrooms.roster import importing
from tests.classroom import Desk, Pupil, assert_replays, new_season
from tests.coursework.work import write
from tests.home_range.rescue.teams import ADVISE, culverts, field_test, in_rescue
from tests.lessons.classes import UNIT, go
from tests.lessons.classes import in_lesson as in_road_lesson
from tests.race.sea_lesson import LESSON, in_lesson, throw
from tests.roster.school import words

pytestmark = pytest.mark.django_db


def rescue_without_play():
    desk, ada = in_rescue(["Ada"])
    field_test(ada, culverts(desk.season, 0))
    return desk, ada, ADVISE


def race_left_unfinished():
    desk, pupils = in_lesson(2)
    go(desk, "sea-play")
    desk.press("start")
    throw(pupils, 2)
    return desk, pupils[0], "sea-write"


def is_over_after(minutes):
    Season.objects.update(touched_at=timezone.now() - timedelta(minutes=minutes))
    housekeeping.sweep()
    return bool(Season.objects.get().ended_at)


def step_alone(pupil, button):
    """Presses it, and gives the kind of step that it leads to."""
    sent = re.search(rf"id=.?{button}.*?hx-vals='(.*?)'", " ".join(pupil.view()["parts"].values()))
    assert pupil.press("step", **json.loads(sent[1])).status_code == 204
    return pupil.marks["doing"]


@pytest.mark.parametrize(
    ("taught", "game", "go_on"),
    [(rescue_without_play, "rescue-prove", "start"), (race_left_unfinished, "sea-play", "pause")],
)
def test_an_absentee_does_the_steps_and_the_class_plays_the_next_day(taught, game, go_on):
    desk, pupil, closing = taught()
    go(desk, closing)
    late = Pupil(desk.season, "Zoe Absent")
    assert "Catch up" not in late.text, "The teacher has only looked ahead."
    assert write(pupil, closing, claim="Help them").status_code == 200
    assert not is_over_after(24 * 60)
    later = Pupil(desk.season, "Yan Absent")
    assert "Catch up" not in pupil.text
    assert "You can play its game once your class has finished playing." in later.text
    first = step_alone(later, "catch-up")
    assert (later.marks["step"], pupil.marks["step"] > 5) == (1, True)
    assert step_alone(later, "step-next") != first
    go(desk, game)
    assert desk.press(go_on).status_code == 204
    assert {(one.marks["layout"], "frozen" in one.marks) for one in (pupil, later)} == {("game", False)}
    assert_replays(desk.season)


def test_an_absentee_passes_the_unfinished_game_and_plays_it_once_it_is_ended():
    desk, pupil, closing = race_left_unfinished()
    go(desk, closing)
    write(pupil, closing, claim="Help them")
    late, idle = Pupil(desk.season, "Zoe Absent"), Pupil(desk.season, "Yan Absent")
    kinds = [step_alone(late, "catch-up"), *(step_alone(late, "step-next") for _ in LESSON.steps[2:])]
    assert kinds == [step.kind for step in LESSON.steps if not step.is_play]
    write(late, closing, claim="Me too")
    desk.press("end")
    assert ("Play on my own" in late.text, "Catch up on my own" in idle.text) == (True, True)
    assert "You can do it from the start." in Pupil(desk.season).join("Xia Absent").text
    for one in (late, idle):
        assert one.press("catch-up").status_code == 204
    assert (late.marks["doing"], idle.marks["step"]) == ("play", 1)
    assert_replays(desk.season)


def test_a_lesson_whose_game_was_skipped_is_over_an_hour_after_the_class_has_written():
    desk, pupil, closing = rescue_without_play()
    go(desk, "rescue-prove")
    desk.press("step", seen="rescue-prove", pass_over="on")
    go(desk, closing)
    assert not is_over_after(90), "The teacher has only looked ahead."
    assert write(pupil, closing, claim="Help them").status_code == 200
    assert (is_over_after(30), is_over_after(90)) == (False, True)
    late = Pupil(desk.season)
    assert late.join("Zoe Absent", catches_up="on").url == late.path
    assert (late.marks["step"], pupil.marks["doing"]) == (1, "advise")


def test_whoever_wrote_in_a_lesson_without_playing_has_started_it_and_an_absentee_can_play():
    desk, (ada, *_others) = in_road_lesson()
    go(desk, "road-write")
    write(ada, "road-write", claim="Roads trap turtles")
    reached = {one.name: mark.progress.reached for one, [mark] in gradebook(desk.season.classroom).rows}
    assert reached.pop(ada.player.real_name) == "started"
    assert set(reached.values()) == {"not_started"}
    late = Pupil(desk.season, "Zoe Absent")
    step_alone(late, "catch-up")
    desk.press("end")
    assert late.press("catch-up").status_code == 204
    assert "play" in [step_alone(late, "step-next") for _step in range(2)]


def the_class_goes_home():
    then = timezone.now() - timedelta(hours=5)
    Player.objects.update(seen_at=then)
    Season.objects.exclude(started_at=None).update(started_at=then)


def progress(desk):
    return {one.name: mark.label for one, [mark] in gradebook(desk.season.classroom).rows}


@pytest.mark.parametrize("taught", [rescue_without_play, race_left_unfinished])
def test_the_bell_rings_before_anyone_has_written_and_an_absentee_comes_that_evening(taught):
    desk, pupil, closing = taught()
    importing.add(desk.season.classroom, ["Zoe Absent", "Yan Absent"])
    go(desk, closing)
    assert "Catch up" not in Pupil(desk.season, "Xia Late").text, "The class is still at it."
    the_class_goes_home()
    zoe = Pupil(desk.season, "Zoe Absent")
    step_alone(zoe, "catch-up")
    assert "Catch up" not in pupil.text
    assert (zoe.marks["step"], pupil.marks["step"] > 5) == (1, True)
    assert [progress(desk)[name] for name in (pupil.player.real_name, "Yan Absent")] == ["Started", "Absent"]
    write(zoe, closing, claim="Me too")
    assert progress(desk)["Zoe Absent"] == "Started"
    assert not is_over_after(24 * 60)


def test_an_absentee_who_looked_in_during_the_lesson_gets_the_offer_later(monkeypatch):
    desk, _pupil, closing = race_left_unfinished()
    go(desk, closing)
    zoe = Pupil(desk.season, "Zoe Absent")
    assert "Catch up" not in zoe.text
    evening = timezone.now() + timedelta(hours=5)
    monkeypatch.setattr(timezone, "now", lambda: evening)
    assert "Catch up" in zoe.text


def test_a_class_has_not_missed_the_lesson_that_one_of_them_began_the_night_before():
    others = [step.id for step in UNIT["road"].steps if step.id not in ("road-wonder", "road-write")]
    desk, [early] = in_road_lesson(names=["Ada"], skipped=others)
    write(early, "road-wonder", notice="Cars")
    assert early.player.answers.get().value == {"notice": "Cars"}
    the_class_goes_home()
    assert "Catch up" not in Pupil(desk.season, "Ben").text


def test_nobody_is_absent_from_a_lesson_whose_teacher_has_only_read_through_it():
    desk, _pupils = in_road_lesson(names=["Ada"])
    importing.add(desk.season.classroom, ["Zoe"])
    go(desk, "road-write")
    the_class_goes_home()
    assert progress(desk) == {"Ada": "Not started", "Zoe": "Not joined yet"}
    assert "Catch up" not in Pupil(desk.season, "Zoe").text


@pytest.mark.parametrize("page", ["", "projector/"])
def test_end_early_says_that_a_lesson_goes_on_and_it_does(page):
    desk, pupil, closing = race_left_unfinished()
    homework, _pupils = in_road_lesson(names=[], details={"pace": "own"})
    told = [words(one.client.get(one.path + page)) for one in (desk, homework, Desk(new_season()))]
    assert ["steps and writing go on" in text for text in told] == [True, False, False]
    assert ["get no verdict" in text for text in told] == [False, True, True]
    desk.press("end")
    go(desk, closing)
    assert write(pupil, closing, claim="Help them").status_code == 200


def test_a_class_whose_game_was_ended_before_it_began_has_missed_nothing():
    desk, (ada, _other) = in_lesson(2)
    desk.press("end")
    go(desk, "sea-write")
    assert ("Did you miss" in ada.text, ada.marks["doing"]) == (False, "write")
