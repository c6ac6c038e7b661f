"""My classes: today, what is coming, what waits to be marked, and all else that is open."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from classrooms.lessons.document import Lesson
from classrooms.models import Season
from tests.classroom import Desk, Pupil
from tests.coursework.classes import WRITE, Timetable
from tests.coursework.work import mark, write
from tests.lessons.classes import go
from tests.roster.school import words

pytestmark = pytest.mark.django_db
RACE = "/teach/race/"


def listed(week):
    """By part of the page, the codes that it links to."""
    parts = re.findall(r'<section id="([\w-]+)">(.*?)</section>', week.client.get("/teach/").text, re.S)
    return {name: re.findall(r'"/teach/seasons/(\w+)/(?:marks/)?"', part) for name, part in parts}


def codes(*assignments):
    return [season.code for made in assignments for season in made]


def change(made, **fields):
    Season.objects.filter(assignment=made[0].assignment_id).update(**fields)
    return made


def test_it_opens_on_today_and_hides_nothing_that_is_open():
    week, today, earlier = Timetable(2), timezone.localdate(), timezone.now() - timedelta(30)
    friday, thursday, now, missed = (week.set(RACE, day=today + timedelta(n)) for n in (2, 1, 0, -1))
    undated = [change(week.set(RACE), created_at=earlier) for _ in range(4)]
    change(week.set(RACE), created_at=earlier, ended_at=earlier)
    just_made = week.set(RACE)
    assert list(listed(week).items()) == [
        ("today", codes(now, just_made)),
        ("coming", codes(thursday, friday)),
        ("still-open", codes(*reversed(undated), missed)),
    ]
    change(missed, started_at=timezone.now())
    assert listed(week)["today"] == codes(now, just_made, missed)


def test_today_is_the_teachers_own():
    week, east, west = Timetable(1), "Pacific/Kiritimati", "Pacific/Pago_Pago"
    week.client.cookies["turtle_zone"] = east
    made = week.set(RACE, day=timezone.localdate(timezone=ZoneInfo(east)))
    assert listed(week) == {"today": codes(made)}
    week.teacher.refresh_from_db()
    assert week.teacher.time_zone == east
    week.client.cookies["turtle_zone"] = west
    assert listed(week) == {"today": [], "coming": codes(made)}


def test_a_lesson_that_the_bell_cut_short_is_there_the_next_day():
    week, yesterday = Timetable(1), timezone.now() - timedelta(1)
    made = change(week.set(), created_at=yesterday, ended_at=yesterday, furthest_step="road-chance")
    assert listed(week)["still-open"] == codes(made)
    change(made, furthest_step=Lesson.of(made[0]).taught[-1].id)
    assert listed(week) == {"today": []}


def test_answers_wait_until_they_are_marked_and_returned_however_long_ago_they_were_written():
    week, long_ago = Timetable(2), timezone.now() - timedelta(90)
    made, pupils = week.written(["Ada", "Ben"], ["Cem"])
    change(made, created_at=long_ago, ended_at=long_ago)
    assert listed(week) == {"today": [], "to-mark": [made[0].code]}
    assert "3 answers to mark Period 1, Period 2" in words(week.client.get("/teach/"))
    for pupil in (*pupils[0], *pupils[1]):
        mark(Desk(pupil.season), WRITE, pupil, points=0)
    assert "3 marks to return" in words(week.client.get("/teach/"))
    Desk(made[0]).press("marks/return", on="on")
    assert listed(week) == {"today": []}


def test_partners_have_an_answer_each_to_mark_or_one_if_it_is_joint():
    week = Timetable(1)
    [season] = week.set()
    laptop = Pupil(season, "Ada")
    laptop.add_partner("Ben")
    go(Desk(season), WRITE)
    for name in ("Ada", "Ben"):
        laptop.pass_to(name)
        write(laptop, WRITE, claim="Ours")
    assert "2 answers to mark" in words(week.client.get("/teach/"))
    season.prompts.update(joint=True)
    assert "1 answer to mark" in words(week.client.get("/teach/"))


def test_a_closing_date_is_shown_only_if_all_classes_have_it():
    week, closes_at = Timetable(2), datetime(2100, 7, 1, 17, tzinfo=UTC)
    made = change(week.set(), pace=Season.Pace.OWN, closes_at=closes_at)
    assert "Closes: Thu 1 Jul" in words(week.client.get("/teach/"))
    Season.objects.filter(pk=made[1].pk).update(closes_at=closes_at + timedelta(1))
    assert "Closes:" not in words(week.client.get("/teach/"))
