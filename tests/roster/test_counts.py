"""A student who has joined twice is one student, wherever students are counted."""

import re

import pytest

from classrooms.coursework import answers, marks, replies
from classrooms.coursework.kinds import choices_of
from classrooms.home_range.review.report import Report
from classrooms.lessons.editor import running
from tests.classroom import Desk, Pupil, go_offline
from tests.coursework.work import write
from tests.lessons.classes import go, in_lesson
from tests.roster.school import Office, words
from tests.roster.test_disputes import click, done_by, homework

pytestmark = pytest.mark.django_db


def again(pupil):
    second = Pupil(pupil.season)
    second.join(pupil.player.name, name_was_used="on")
    assert second.player.student == pupil.player.student
    return second


def counters(desk):
    return {desk.view(page)["parts"]["counter"] for page in ("", "projector/")}


def test_they_have_joined_once():
    office = Office()
    desk = Desk(office.season())
    ada, ben = Pupil(desk.season, "Ada"), Pupil(desk.season, "Ben")
    again(ada)
    assert {*counters(desk), ben.view()["parts"]["counter"]} == {"2 have joined"}
    assert "Live, in step 2 " in words(office.get("class", office.classroom.pk))


def test_they_finish_their_homework_once():
    desk = Desk(Office().season({"calls": 4}, pace="own"))
    ada, ben = Pupil(desk.season, "Ada"), Pupil(desk.season, "Ben")
    second = again(ada)
    ada.play_on()
    for one in (second, ben, again(ben)):
        one.move()
    assert (counters(desk), Report(desk.season).unfinished) == ({"1 of 2 have finished"}, 1)


def test_they_answer_once_and_the_first_try_is_in_the_tally():
    desk, (ada, _ben) = in_lesson(names=("Ada", "Ben"))
    season, second = desk.season, again(ada)
    go(desk, "road-predict")
    choices = list(choices_of(season.prompts.get(key="road-predict")))

    def tallies():
        on_the_wall, in_the_review = answers.predicted(season, "road-predict")[1], replies.asked_in(season)
        tally = next(one.tally for one in in_the_review if one.choices)
        return {tuple(count for _words, count in one[:2]) for one in (on_the_wall, tally)}

    for pupil, choice, tally in ((second, choices[1], (0, 1)), (ada, choices[0], (1, 0))):
        assert write(pupil, "road-predict", prediction=choice).status_code == 200
        assert (counters(desk), tallies()) == ({"1 of 2 have predicted"}, {tally})
    assert running.answered(season)["road-predict"] == 1


def test_at_their_own_pace_they_are_at_their_furthest_step():
    desk, (ada, _ben) = in_lesson(names=("Ada", "Ben"), details={"pace": "own"})
    again(ada)
    ada.press("step", seen="road-wonder", to="road-predict")
    bar = desk.view()["parts"]["step-bar"]
    assert re.findall(r"(\d+) here", bar)[:3] == ["1", "1", "0"]


def test_no_round_waits_for_the_closed_page_of_someone_who_joined_twice():
    office = Office()
    office.enrol("Pia Novak", "Ted Marsh")
    season = office.season({"calls": 4})
    desk, closed, ted, second = (
        Desk(season),
        Pupil(season, "Pia Novak"),
        Pupil(season, "Ted Marsh"),
        Pupil(season),
    )
    second.join("Pia Novak", name_was_used="on")
    go_offline(closed)
    click(office, season, "who joined twice")
    desk.press("start")
    assert desk.view()["parts"]["awaited"].count("Pia Novak") == 1
    assert desk.view()["parts"]["counter"] == "0 of 2 have settled"
    assert (second.marks["phase"], ted.marks["phase"]) == ("place", "place")


def test_settling_it_after_the_lesson_signs_neither_device_off():
    office = Office()
    office.enrol("Pia Novak", "Ted Marsh")
    season = office.season({"calls": 4})
    first, second = Pupil(season, "Pia Novak"), Pupil(season)
    second.join("Pia Novak", name_was_used="on")
    go_offline(first, second)
    click(office, season, "who joined twice")
    assert set(season.players.values_list("browser", flat=True)) == {first.browser, second.browser}


def test_someone_who_joined_twice_keeps_a_page_that_is_open_and_has_one_paper_until_both_hold_words():
    office = Office()
    office.enrol("Pia Novak", "Ted Marsh")
    season = homework(office)
    first, second = done_by(season, "Pia Novak"), done_by(season, "Pia Novak", name_was_used="on")
    prompt = season.prompts.filter(counts=True).last()
    assert len(marks.papers(prompt)) == 2, "They may be two children."
    click(office, season, "who joined twice")
    assert write(second, prompt.key, reflection="Mine").status_code == 200
    assert [paper.player for paper in marks.papers(prompt)] == [second.player]
    assert write(first, prompt.key, reflection="Mine too").status_code == 200
    assert len(marks.papers(prompt)) == 2
