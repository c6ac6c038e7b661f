"""A newcomer is added to the stage that a process has, and every screen must be as if it were read whole."""

import pytest
from django.test import Client

from classrooms.live import reading
from classrooms.models import Season
from tests.classroom import Desk, Pupil, new_season
from tests.lessons.classes import in_lesson

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("sqlite", "postgresql")]


def plain(**details):
    season = new_season({"calls": 4}, **details)
    return Desk(season), [Pupil(season, "Ada Lovelace"), Pupil(season, "Ben Okri")]


def playing():
    desk, pupils = plain()
    desk.press("start")
    desk.next_call()
    return desk, pupils


def over():
    desk, pupils = playing()
    desk.finish()
    return desk, pupils


def screens(desk, pupils):
    views = [desk.view(), desk.view("projector/"), *(pupil.view() for pupil in pupils)]
    return [(view["parts"], view["marks"]) for view in views]


def assert_as_if_read_whole(desk, pupils):
    shown = screens(desk, pupils)
    reading.forget(desk.season.pk)
    assert shown == screens(desk, pupils)


def room_stamp(desk):
    return Season.objects.get(pk=desk.season.pk).room_stamp


@pytest.mark.parametrize("gather", [plain, playing, over, in_lesson, lambda: plain(pace="own")])
def test_an_arrival_leaves_the_room_as_it_was(gather):
    desk, pupils = gather()
    screens(desk, pupils)
    before, newcomer = room_stamp(desk), Pupil(desk.season)
    assert newcomer.join("Zoë Quinn", catches_up="on").url == newcomer.path
    assert room_stamp(desk) == before
    assert "Zoë Quinn" in desk.view()["parts"]["people"]
    assert_as_if_read_whole(desk, [*pupils, newcomer])


def test_whoever_asked_for_a_turtle_and_then_joins_has_stopped_asking():
    desk, pupils = plain()
    newcomer = Pupil(desk.season)
    newcomer.join("Ada Lovelace", claims="on")
    assert desk.view()["parts"]["claims"]
    assert newcomer.join("Zoë Quinn").url == newcomer.path
    assert not desk.view()["parts"]["claims"]
    assert_as_if_read_whole(desk, [*pupils, newcomer])


@pytest.mark.parametrize("answer", ["name_was_used", "is_namesake", "replaces", "partner_of"])
def test_an_arrival_that_touches_a_classmate_shows_on_their_row_too(answer):
    desk, (ada, ben) = plain(pace="own")
    screens(desk, [ada, ben])
    on_her_device = answer in ("replaces", "partner_of")
    newcomer = Pupil(desk.season, client=ada.client if on_her_device else Client())
    newcomer.join("Zoë Quinn" if on_her_device else "Ada Lovelace", **{answer: ada.player.pk})
    assert desk.season.players.count() == 3
    assert_as_if_read_whole(desk, [ben, newcomer])
