"""A class's permanent link, as students open it."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from classrooms.common.limits import WRONG_KEYS
from classrooms.lessons.document import Lesson
from classrooms.models import Season
from classrooms.models.coursework import Mark
from tests.classroom import Desk, Pupil, new_season
from tests.coursework.work import keys, write
from tests.lessons.classes import NAMES, go, in_lesson, play

pytestmark = pytest.mark.django_db


def link(season):
    return f"/class/{season.classroom.link_key}/"


def under(heading, page):
    return re.findall(
        r"/join/(\w+)/", page.text.partition(f"<h2>{heading}</h2>")[2].split("<h2")[0].split("</section>")[0]
    )


def own_work(page):
    return " ".join(re.findall(r"data-own-work.*?</section>", page.text, re.S))


def taught(names=NAMES[:3], idle=1):
    """To its last step, with an explanation to write, and remarks that need not be."""
    desk, pupils = in_lesson("predators", names)
    play(desk, pupils[: len(pupils) - idle])
    steps = Lesson.of(desk.season).taught
    go(desk, steps[-1].id)
    desk.season.prompts.filter(kind="reflection").delete()
    return desk, next(step.id for step in steps if step.kind == "write"), pupils


def hand_back(desk, step, pupil):
    given = {"points": 3, "most": 4, "comment": "A private word"}
    Mark.objects.create(
        prompt=desk.season.prompts.get(key=step), player=pupil.player, points=3, returned=given
    )


def test_it_leads_to_today_and_lists_what_else_is_open():
    today = timezone.localdate()
    first = new_season(day=today)
    room = first.classroom
    new_season(classroom=room, day=today + timedelta(days=1))
    assert Client().get(link(first)).url == f"/join/{first.code}/"
    left_open = new_season(classroom=room, day=today - timedelta(days=1))
    page = Client().get(link(first))
    assert (under("Today", page), under("Still open", page)) == ([first.code], [left_open.code])
    for season in (first, left_open):
        Desk(season).press("end")
    assert "No season is open" in Client().get(link(first)).text


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
def test_today_is_the_teachers(zone):
    with timezone.override(zone):
        season = new_season(day=timezone.localdate())
    other = new_season(classroom=season.classroom, day=season.day - timedelta(days=1))
    season.classroom.teachers.update(time_zone=zone)
    assert under("Today", Client().get(link(other))) == [season.code]


def test_a_lesson_stays_when_its_play_is_over_and_then_takes_absentees():
    desk, _step, _pupils = taught()
    assert under("Today", Client().get(link(desk.season))) == [desk.season.code]
    then = timezone.now() - timedelta(days=2)
    Season.objects.update(created_at=then, started_at=then, ended_at=then)
    page = Client().get(link(desk.season))
    assert not under("Today", page)
    assert desk.season.code in page.text.partition("Catch up on an earlier lesson")[2]


def test_a_classs_only_homework_leads_to_its_marks_once_they_are_returned():
    ada = Pupil(new_season({"calls": 4}, pace="own"), "Ada")
    ada.play_on()
    assert ada.client.get(link(ada.season)).status_code == 302
    hand_back(Desk(ada.season), keys(ada.season)[0], ada)
    assert f"{ada.path}marks/" in own_work(ada.client.get(link(ada.season)))


def test_a_device_lists_its_own_writing_catch_ups_and_marks():
    desk, step, (ada, ben, idle) = taught()
    write(ada, step, claim="Only a claim")
    write(ben, step, claim="All", evidence="three", reasoning="parts")
    lists = [own_work(one.client.get(link(desk.season))) for one in (ada, ben, idle)]
    assert ["Finish 1 answer" in one for one in lists] == [True, False, True]
    assert ["Catch up" in one for one in lists] == [False, False, True]
    hand_back(desk, step, ada)
    page = ada.client.get(link(desk.season))
    assert f"{ada.path}marks/" in own_work(page)
    assert not any(words in page.text for words in ("Finish 1", "A private word", NAMES[1]))
    idle.press("catch-up")
    assert "Finish playing" in own_work(idle.client.get(link(desk.season)))
    assert not own_work(Client().get(link(desk.season)))


def test_a_typed_name_opens_nothing_and_a_key_opens_its_own():
    desk, step, (ada, _ben, _idle) = taught()
    hand_back(desk, step, ada)
    later = new_season(classroom=desk.season.classroom)
    impostor = Pupil(later, NAMES[0])
    assert "Nothing is waiting" in own_work(impostor.client.get(link(later)))
    assert "Nothing is waiting" in own_work(Client().post(link(later), {"key": impostor.key}))
    for key in (ada.player.spaced_key.lower(), ada.player.student.key):
        assert "See your marks" in own_work(Client().post(link(later), {"key": key}))
    zoe = Pupil(later, "Zoe Absent")
    assert f"/join/{desk.season.code}/" in own_work(zoe.client.get(link(later)))
    guesser = zoe.client
    tries = [
        guesser.post(link(later), {"key": "CCCCCCCC"}).status_code
        for _try in range(2 * WRONG_KEYS.per_browser + 1)
    ]
    assert (tries[0], tries[-1]) == (403, 429)


def test_partners_are_listed_apart():
    desk, (ada,) = in_lesson("predators", NAMES[:1])
    ada.add_partner("Jo Patel")
    play(desk, [ada])
    go(desk, step := Lesson.of(desk.season).taught[-1].id)
    ada.pass_to("Jo Patel")
    hand_back(desk, step, ada)
    first, second = own_work(ada.client.get(link(desk.season))).split("</section> ")
    assert (NAMES[0] in first, "See your marks" in first) == (True, False)
    assert ("Jo Patel" in second, "See your marks" in second) == (True, True)
