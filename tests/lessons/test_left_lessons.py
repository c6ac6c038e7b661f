"""A lesson whose game never came to an end stays open, and an absentee does its steps all the same."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from classrooms.coursework.gradebook import gradebook
from classrooms.data import housekeeping
from classrooms.models import Season
from tests.classroom import Pupil, assert_replays
from tests.coursework.work import write
from tests.home_range.rescue.teams import ADVISE, culverts, field_test, in_rescue
from tests.lessons.classes import go
from tests.lessons.classes import in_lesson as in_road_lesson
from tests.race.sea_lesson import LESSON, in_lesson, throw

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
    assert "Its game opens for you once your teacher has ended it." in later.text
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
