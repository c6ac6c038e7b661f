from datetime import UTC, datetime

import pytest
from django.test import Client

from classrooms.home_range.forms.seasons import first_values
from classrooms.models import Season
from tests.classroom import Desk, Pupil, assert_replays, class_in_play, new_season, new_teacher, state_of

pytestmark = pytest.mark.django_db
NEW = "/teach/seasons/new/"


@pytest.fixture
def teacher(client):
    teacher = new_teacher()
    teacher.classrooms.create(name="Year 8")
    client.force_login(teacher)
    return teacher


def filled(classes, **changes):
    values = {**first_values(), "classes": [room.pk for room in classes], "seed": "meadow", **changes}
    return {key: value for key, value in values.items() if value is not False}


def test_a_season_stores_its_code_settings_and_a_toggle_for_each_event(client, teacher):
    answer = client.post(NEW, filled(teacher.classrooms.all(), events=["drought"], foxes=2))
    season = Season.objects.get()
    assert answer.url == f"/teach/seasons/{season.code}/"
    assert season.settings["events"] == ["drought"]
    assert state_of(season).settings.to_json() == season.settings
    assert (season.seed, len(season.play_seed), season.settings["foxes"]) == ("meadow", 32, 2)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"events": ["underpass"]}, "Underpass event needs the north–south road"),
        ({"mode": "build", "foxes": 1}, "“Foxes” works only in Settle mode"),
        ({"mode": "build", "events": ["new_road"]}, "“New road” works only in Settle mode"),
        ({"calls": 10}, "Calls: Choose a multiple of 4"),
        ({"pace": "own", "closes_at": "2001-01-01T10:00"}, "still to come"),
    ],
)
def test_an_impossible_combination_is_explained_and_nothing_typed_is_lost(client, teacher, changes, words):
    sent = filled(teacher.classrooms.all(), title="Monday", **changes)
    page = client.post(NEW, sent).text
    assert words in page
    assert 'value="Monday"' in page
    assert words in client.post("/teach/seasons/preview/", sent).text
    assert not Season.objects.exists()


def test_a_teacher_without_a_class_gets_one_with_their_first_lesson(client):
    client.force_login(teacher := new_teacher())
    lesson = "/teach/lessons/road/"
    assert f'href="{lesson}"' in client.get("/teach/").text
    assert 'name="first_class" value="My class"' in client.get(lesson).text
    assert client.post(NEW, filled([], first_class=" ")).status_code == 200
    assert not teacher.classrooms.exists()
    sent = {"first_class": "Year 8", "level": "younger"}
    assert client.post(lesson, sent).url == f"/teach/seasons/{Season.objects.get().code}/"
    assert "Tick at least one class" in client.post(lesson, sent).text
    assert [room.name for room in teacher.classrooms.all()] == ["Year 8"]


def test_a_season_for_several_classes_has_a_code_each_and_one_plan(client, teacher):
    teacher.classrooms.create(name="Year 9")
    page = client.post(NEW, filled(teacher.classrooms.all()), follow=True).text
    one, other = Season.objects.all()
    assert one.code != other.code
    assert one.first_world.plan == other.first_world.plan
    assert all(season.spaced_code in page for season in (one, other))


def test_a_season_cannot_be_made_for_another_teachers_class(client, teacher):
    client.post(NEW, filled([new_teacher().classrooms.create(name="Theirs")]))
    assert not Season.objects.exists()


def test_the_closing_date_is_in_the_teachers_zone(client, teacher):
    sent = filled(
        teacher.classrooms.all(), pace="own", closes_at="2100-07-01T17:00", time_zone="Europe/Amsterdam"
    )
    page = client.post(NEW, sent, follow=True).text
    assert Season.objects.get().closes_at == datetime(2100, 7, 1, 15, tzinfo=UTC)
    assert 'value="2100-07-01T17:00"' in page


def test_settings_can_change_in_the_lobby_and_freeze_at_the_start():
    desk = Desk(new_season({"temperament": "chosen"}))
    ada = Pupil(desk.season, "Ada")
    ada.send("temperament:shy")
    assert desk.press("edit", **filled([], lives=1)).status_code == 302
    assert state_of(desk.season).turtles[1].lives == 1
    assert_replays(desk.season)
    desk.press("start")
    assert "frozen" in desk.press("edit", **filled([], lives=4)).text
    assert state_of(desk.season).settings.lives == 1
    ada.move()


@pytest.mark.parametrize("keep_deck", [False, True])
def test_a_rerun_keeps_the_landscape_and_draws_a_fresh_deck_unless_told(keep_deck):
    desk, ada = class_in_play("Ada")
    desk.finish()
    assert "Join the next season" not in ada.text
    desk.press("again", **filled([desk.season.classroom], calls=16, road=True, keep_deck=keep_deck))
    rerun = desk.season.reruns.get()
    assert state_of(rerun).land.rows == state_of(desk.season).land.rows
    assert (rerun.play_seed == desk.season.play_seed) is keep_deck
    assert "Join the next season" in ada.text
    for _ in range(2):
        assert ada.press("follow", rerun=rerun.pk)["HX-Redirect"] == f"/play/{rerun.code}/"
    follower = rerun.players.get()
    assert (follower.student, follower.seats.get().name) == (ada.player.student, ada.player.seats.get().name)


def test_a_teacher_reaches_only_their_own_seasons(client, teacher):
    desk, _ = class_in_play("Ada")
    for page in ("", "view/", "projector/", "results/", "again/"):
        assert client.get(desk.path + page).status_code == 404
        assert Client().get(desk.path + page).url.startswith("/sign-in/")
    assert client.post(f"{desk.path}end/").status_code == 404
    assert client.get(f"/teach/classes/{desk.season.classroom_id}/").status_code == 404
