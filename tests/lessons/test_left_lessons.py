"""A lesson whose game never came to an end is over all the same, once the class has had it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from classrooms.data import housekeeping
from classrooms.models import Season
from tests.classroom import Pupil, assert_replays
from tests.coursework.work import write
from tests.home_range.rescue.teams import ADVISE, culverts, field_test, in_rescue
from tests.lessons.classes import go
from tests.race.sea_lesson import in_lesson, throw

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


@pytest.mark.parametrize("taught", [rescue_without_play, race_left_unfinished])
def test_an_absentee_can_catch_up_an_hour_after_the_class_has_written(taught):
    desk, pupil, closing = taught()
    earlier = Season.objects.get().step
    go(desk, closing)
    assert not is_over_after(90), "The teacher has only looked ahead."
    assert write(pupil, closing, claim="Help them").status_code == 200
    assert not is_over_after(30)
    go(desk, earlier)
    assert not is_over_after(90), "The class has gone back, to go on another day."
    go(desk, closing)
    assert is_over_after(90)
    late = Pupil(desk.season)
    assert late.join("Zoe Absent", catches_up="on").url == late.path
    assert (late.marks["step"], pupil.marks["step"] > 5) == (1, True)
    assert_replays(desk.season)
