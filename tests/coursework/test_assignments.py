"""One assignment for several classes: set once, edited once, and only in its teacher's own classes."""

import re
from datetime import UTC, datetime, timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from classrooms.coursework.questions import questions_of
from classrooms.home_range.forms.seasons import first_values
from classrooms.lessons import setting_up
from classrooms.lessons.document import Lesson
from classrooms.models import Assignment, Season
from tests.accounts.test_substitutes import cover
from tests.classroom import Desk, Pupil, new_season, new_teacher
from tests.coursework.classes import LESSON, WRITE, Timetable, now
from tests.coursework.work import put_answer
from tests.lessons.classes import UNIT, adapted
from tests.lessons.editing import Tab
from tests.roster.school import colleague_of, words

pytestmark = pytest.mark.django_db
SEASON, RACE = "/teach/seasons/new/", "/teach/race/"


def settings(**changes):
    values = {**first_values(), "seed": "meadow", **changes}
    return {key: value for key, value in values.items() if value is not False}


def editor(week, season):
    return Tab(week.client, f"/teach/seasons/{season.code}/lesson/")


def steps(seasons, id):
    return [Lesson.of(now(season)).step(id) for season in seasons]


@pytest.mark.parametrize("path", [LESSON, SEASON, RACE])
def test_one_form_makes_one_assignment_with_a_code_for_each_class(path):
    week, day = Timetable(), timezone.localdate() + timedelta(2)
    made = week.set(path, day=day, **settings() if path == SEASON else {})
    assert len({one.code for one in made}) == 3
    assert {(one.assignment_id, one.day) for one in made} == {(Assignment.objects.get().pk, day)}


@pytest.mark.parametrize("day", ["0026-01-05", "2026-02-30", "5/1/2027", "9999-12-31"])
def test_a_day_that_is_a_slip_is_refused_and_makes_nothing(day):
    week = Timetable(1)
    page = week.client.post(RACE, {"classes": [week.rooms[0].pk], "day": day})
    assert "errorlist" in page.text
    assert not Season.objects.exists()


def test_steps_are_edited_once_and_a_change_for_one_class_stays_its_own():
    week = Timetable()
    first, second, _third = made = week.set()
    editor(week, second).delete("road-wonder").update(only_here="on")
    editor(week, second).show(WRITE).type(prompt="What about our bypass?").update()
    editor(week, first).type(level="older").update()
    assert [step.skipped for step in steps(made, "road-wonder")] == [False, True, False]
    assert {one.prompts.get(key=WRITE).wordings[-1] for one in made} == {"What about our bypass?"}
    assert (
        Lesson.of(now(made[2]))
        == adapted(UNIT["road"], "older", [], {WRITE: "What about our bypass?"}).as_taught()
    )


def test_a_step_that_is_skipped_for_lack_of_time_still_counts_for_a_class_that_wrote_it():
    week = Timetable()
    first, second, _third = made = week.set()
    put_answer(Pupil(first, "Ada").player, "Roads trap them.", "explanation")
    editor(week, second).delete(WRITE).update()
    assert [step.skipped for step in steps(made, WRITE)] == [False, True, True]
    assert first.prompts.get(key=WRITE).counts


def test_a_class_that_has_finished_gets_no_step_back_that_it_never_saw():
    week = Timetable(2)
    first, second = made = week.set()
    editor(week, second).delete(WRITE).update()
    Season.objects.filter(pk=first.pk).update(furthest_step=Lesson.of(now(first)).taught[-1].id)
    editor(week, second).do("put-back", step=WRITE).update()
    assert [step.skipped for step in steps(made, WRITE)] == [True, False]


def test_settings_are_edited_once_and_a_class_that_has_started_is_left_apart():
    week = Timetable()
    first, second, third = made = week.set(SEASON, **settings(lives=3))
    Desk(first).press("edit", **settings(lives=2))
    assert [now(one).settings["lives"] for one in made] == [2, 2, 2]
    Pupil(first, "Ada")
    Desk(first).press("start")
    Desk(second).press("edit", **settings(lives=2, title="Tuesday"))
    assert [now(one).title for one in made] == ["", "Tuesday", "Tuesday"]
    assert Assignment.objects.count() == 1
    Desk(second).press("edit", **settings(lives=5))
    assert [now(one).settings["lives"] for one in made] == [2, 5, 5]
    assert [list(now(one).in_all_classes()) for one in (first, third)] == [[first], [second, third]]


def test_tables_timers_and_a_closing_date_are_set_once():
    week = Timetable(2)
    races = week.set(RACE)
    Desk(races[0]).press("timing", table_size=3, call_seconds=15)
    Desk(races[0]).press("timing", table_size=5, call_seconds=15, only_here="on")
    assert [(now(one).table_size, now(one).call_seconds) for one in races] == [(5, 15), (3, 15)]
    homework = week.set(SEASON, **settings(pace="own"))
    Desk(homework[0]).press("homework", closes_at="2100-07-01T17:00")
    assert {now(one).closes_at for one in homework} == {datetime(2100, 7, 1, 17, tzinfo=UTC)}


def test_questions_are_edited_once_but_not_replaced_for_a_class_that_has_answered():
    week = Timetable()
    first, second, _third = made = week.set(SEASON, **settings())
    Desk(second).press("questions", reflections="Why did your turtle move?")
    put_answer(Pupil(first, "Ada").player, "It was hungry.")
    Desk(second).press("questions", reflections="Why did your turtle move away?")
    Desk(second).press("questions", reflections="Name a predator.")
    assert [questions_of(now(one)).reflections for one in made] == [
        ("Why did your turtle move away?",),
        *[("Name a predator.",)] * 2,
    ]


def test_each_class_of_a_rerun_goes_on_from_its_own_season():
    week = Timetable(2)
    made = week.set(SEASON, **settings())
    assert [one.parent for one in week.set(f"/teach/seasons/{made[0].code}/again/", **settings())] == made


def test_the_day_moves_for_the_classes_that_are_ticked():
    week, day = Timetable(), timezone.localdate() + timedelta(3)
    made = week.set()
    Desk(made[0]).press("assignment", day=day, classes=[room.pk for room in week.rooms[1:]])
    assert [now(one).day for one in made] == [None, day, day]


def test_a_teacher_of_one_class_changes_nothing_in_the_others():
    week = Timetable(2)
    lessons, plain = week.set(), week.set(SEASON, **settings(pace="own"))
    colleague = colleague_of(week.office(0)).client

    def others():
        own = Season.objects.filter(classroom=week.rooms[1])
        return list(own.values()), list(own.values("prompts__wordings", "prompts__most", "worlds__settings"))

    def post(season, path, **fields):
        return colleague.post(f"/teach/seasons/{season.code}/{path}/", fields).status_code

    before, day = others(), timezone.localdate()
    for page in ("", "lesson/", "assignment/", "delete/", "marks/", "marks/school/"):
        shown = colleague.get(f"/teach/seasons/{lessons[0].code}/{page}").text
        assert not re.search(f"Period 2|{lessons[1].code}|{lessons[1].spaced_code}", shown), page
    Tab(colleague, f"/teach/seasons/{lessons[0].code}/lesson/").show(WRITE).type(prompt="Mine?").update()
    assert post(lessons[0], "assignment", day=day, classes=[room.pk for room in week.rooms]) == 200
    assert post(lessons[0], "assignment", day=day, classes=[week.rooms[0].pk]) == 302
    assert post(lessons[0], f"marks/{WRITE}/points", most=9, counts="on") == 302
    assert post(lessons[0], "timing", call_seconds=99) == 204
    assert post(plain[0], "questions", reflections="Mine?") == 204
    assert post(plain[0], "homework", closes_at="2100-07-01T17:00") == 204
    assert post(plain[0], "edit", **settings(lives=1)) == 302
    assert post(lessons[0], "delete", unused="on") == 302
    assert others() == before


def test_a_substitute_steers_one_class_and_learns_of_no_other():
    week = Timetable(2)
    first, second = week.set()
    substitute = cover(Desk(first)).client
    assert "Period 2" not in substitute.get(f"/teach/seasons/{first.code}/").text
    substitute.post(f"/teach/seasons/{first.code}/timing/", {"call_seconds": 99})
    assert [now(one).call_seconds == 99 for one in (first, second)] == [True, False]


def test_deleting_reaches_only_classes_that_nobody_has_joined_and_the_last_takes_the_assignment():
    week = Timetable()
    first, second, _third = week.set()
    Pupil(second, "Ada")
    assert "nobody has joined yet: Period 3 " in words(
        week.client.get(f"/teach/seasons/{first.code}/delete/")
    )
    Desk(first).press("delete", unused="on")
    assert list(Season.objects.all()) == [second]
    week.client.post(f"/teach/classes/{second.classroom_id}/delete/")
    assert not Assignment.objects.exists()


def test_stored_seasons_are_joined_only_where_one_form_made_them():
    week, stranger = Timetable(), new_teacher().classrooms.create(name="Theirs")
    a, b, c = week.rooms

    def lesson(room, key="road"):
        return setting_up.create(room, UNIT[key], "meadow")

    def plain(room, deck="one", rules=None):
        return new_season(rules, classroom=room, play_seed=deck)

    expected = [
        [lesson(a), lesson(b)],
        [lesson(stranger)],
        [lesson(c, "predators")],
        next_week := [lesson(c)],
        [plain(a), plain(b)],
        [plain(c, rules={"lives": 1})],
        [plain(c, "another")],
        [plain(b)],
    ]
    Season.objects.filter(pk=next_week[0].pk).update(created_at=timezone.now() + timedelta(7))
    Season.objects.update(assignment=None)
    migration = import_module("classrooms.migrations.0022_assignments_of_stored_seasons")
    migration.forwards(apps, SimpleNamespace(connection=connection))
    assert not Season.objects.filter(assignment=None)
    assert [list(now(group[0]).in_all_classes()) for group in expected] == expected
