"""What a change costs in drawing, and in bytes."""

import pytest
from django.utils import translation

from bench.district.contest import PUSH_BYTES
from bench.district.queries import class_of
from classrooms.home_range.screens import student
from classrooms.live import pace
from classrooms.live.feed import Feed
from classrooms.live.picture import Audience, Viewer
from classrooms.live.reading import scene_of
from classrooms.room.painting import paint
from tests.classroom import class_in_play, state_of
from tests.live.test_feed import pushes
from tests.live.workers import assert_remembers_rightly, pictures

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("students", "language"), [(30, "nl"), (300, "en")])
def test_every_push_of_a_season_is_small(students, language):
    season, feeds, sizes = class_of(students, "contest-0"), {}, []
    with translation.override(language):
        while not (scene := scene_of(season.pk)).stage.season.ended_at:
            for seat in range(1, students + 1, students // 30):
                picture = paint(scene, Viewer(Audience.STUDENT, language, str(seat)))
                is_first = seat not in feeds
                push = feeds.setdefault(seat, Feed()).push(scene.revision, picture)
                sizes += [] if is_first else [len(push.encode())]
            match = scene.stage.together[0].match
            pace.next_call(season.pk, match.pk, match.round)
    assert len(sizes) == 30 * 16
    assert max(sizes) < PUSH_BYTES


def test_a_hatchling_changes_only_the_crowds_of_its_classmates(monkeypatch):
    desk, ada, _ben = class_in_play("Ada Ben", {"lives": 1})
    while not state_of(desk.season).turtles[1].end:
        desk.next_call()
    before, drawn, draw = pictures(scene_of(desk.season.pk)), [], student._own
    monkeypatch.setattr(student, "_own", lambda *given: drawn.append(given[2].number) or draw(*given))
    ada.press("hatch")
    assert_remembers_rightly(desk.season)
    ada.move(20)
    drawn.clear()
    after = pictures(scene_of(desk.season.pk))
    assert drawn == [3]
    _whole, push = pushes(before[1], after[1])
    assert {*push["parts"], *push["facts"]} == {"crowds", "counter"}
    assert_remembers_rightly(desk.season)
