"""The lesson as a whole: setting it, advising the town, absentees, homework and practice."""

import json
import re

import pytest
from django.test import Client

from classrooms.common.numbers import decimal
from classrooms.coursework import gradebook, replies
from classrooms.lessons import setting_up
from classrooms.lessons.document import Lesson
from classrooms.models import Season, Student
from classrooms.models.rescue import FieldTest
from tests.classroom import Desk, Pupil, new_teacher
from tests.coursework.work import mark, marking, write
from tests.home_range.rescue.teams import (
    ADVISE,
    BRIEF,
    DESIGN,
    brief_in,
    culverts,
    field_test,
    in_rescue,
    planted,
    send,
    state,
)
from tests.lessons.classes import UNIT, go, on_screen, pick, work
from tests.lessons.editing import Tab
from tests.lessons.test_own_pace import next_step, play_alone, step_at

pytestmark = pytest.mark.django_db
RESCUE = UNIT["rescue"]


def set_for(teacher, *rooms, **fields):
    client = Client()
    client.force_login(teacher)
    form = client.get("/teach/lessons/rescue/").text
    sent = {"classes": [room.pk for room in rooms], "level": "younger", **fields}
    assert client.post("/teach/lessons/rescue/", sent).status_code == 302
    return form, [room.seasons.first() for room in rooms]


def key_of(pupil, number=1):
    return FieldTest.objects.get(player=pupil.player.team_id, number=number).key


def do_every_step(pupil):
    while (step := step_at(pupil)) != RESCUE.steps[-1]:
        if step.is_play:
            play_alone(pupil)
        else:
            assert work(pupil, step.id).status_code == 200
        if step.kind in ("design", "improve"):
            assert field_test(pupil, planted(pupil.marks["step"]), step.id)["refusal"] == ""
        if step.id == ADVISE:
            assert write(pupil, ADVISE, claim="Plant", proposal=key_of(pupil)).status_code == 200
        assert step_at(pupil) != step or next_step(pupil).status_code == 204


def test_it_takes_45_minutes_and_only_the_advice_counts():
    desk, *_ = in_rescue((), at="")
    assert sum(step.minutes for step in RESCUE.steps) == 45
    assert [one.key for one in desk.season.prompts.filter(counts=True)] == [ADVISE]
    assert "fences" in str(RESCUE.step(ADVISE).say)
    assert str(RESCUE.step(DESIGN).prompt) in Client().get("/guide/").text


def test_each_class_rescues_the_landscape_of_its_own_road_lesson_unless_the_teacher_says_no():
    teacher = new_teacher()
    first, second, third = (teacher.classrooms.create(name=f"Period {n}") for n in (1, 2, 3))
    assert "same_landscape" not in set_for(teacher, first)[0]
    played = setting_up.create(first, UNIT["road"], "meadow")
    Season.objects.filter(pk=played.pk).update(started_at=played.created_at)
    setting_up.create(first, UNIT["road"], "never played")
    setting_up.create(second, UNIT["road"], "valley")
    setting_up.create(third, UNIT["predators"], "hills")
    form, made = set_for(teacher, first, second, third, same_landscape="on")
    assert re.search(r'name="same_landscape"[^>]* checked', form)
    assert "Period 1, Period 2." in form
    assert [one.seed for one in made[:2]] == ["meadow", "valley"]
    assert made[2].seed in ("meadow", "valley")
    assert brief_in(made[0]).land == BRIEF.land
    assert {one.seed for one in set_for(teacher, first, second)[1]}.isdisjoint({"meadow", "valley"})


def test_advice_has_its_map_in_marking_on_the_projector_and_in_the_files():
    desk, ada, *_ = in_rescue()
    projects = culverts(desk.season, 1, 2)
    field_test(ada, projects)
    go(desk, ADVISE)
    assert key_of(ada) in work(ada, ADVISE).text
    assert write(ada, ADVISE, proposal=key_of(ada)).status_code == 200
    assert "0 of 3 have written" in on_screen(desk)
    write(ada, ADVISE, claim="Dig two")
    title = f"Test 1: {decimal(BRIEF.read(projects).score.total)} turtles"
    page = marking(desk, ADVISE)
    assert title in page
    assert page.count('class="dug"') == 2
    assert 'id="pipe"' in page
    assert "whatever its score" in page
    assert not ada.player.marks.exists()
    pick(desk, ADVISE, ada, "show")
    assert title in on_screen(desk, "projector/")
    assert key_of(ada) not in on_screen(desk, "projector/")
    assert any(
        row[4] == "proposal" and f"{title}. Culvert" in row[6] for row in replies.table(desk.season).rows
    )
    assert mark(desk, ADVISE, ada, points=3).status_code == 200
    desk.press("marks/return", on="on")
    assert title in ada.client.get(f"{ada.path}marks/").text


def test_an_attachment_scores_nothing_and_comes_from_no_other_class():
    _, elsewhere = in_rescue(["Zoe"])
    field_test(elsewhere, planted(1))
    _, ada = in_rescue(["Ada"], at=ADVISE)
    for attached in (json.dumps(planted(2)), "1", "a\0", key_of(elsewhere)):
        assert write(ada, ADVISE, proposal=attached).status_code == 400


def test_a_latecomer_designs_beside_their_advice_with_the_same_allowance():
    desk, *_ = in_rescue((), at=ADVISE)
    late = Pupil(desk.season, "Zoe")
    assert state(late, ADVISE)["left"] == 6
    field_test(late, planted(1), ADVISE)
    assert key_of(late) in work(late, ADVISE).text


def test_a_word_bank_reaches_the_reason_for_a_test():
    _, ada, ben, _ = in_rescue()
    Student.objects.filter(name="Ada Lovelace").update(word_bank=True)
    Pupil(ada.season, "Zoe")
    assert "Turtles at ___ can now reach ___." in work(ada, DESIGN).text
    assert "data-bank-word" not in work(ben, DESIGN).text


def test_as_homework_a_student_does_every_step():
    _, ada = in_rescue(["Ada"], at="", pace="own")
    do_every_step(ada)
    assert FieldTest.objects.count() == 2


def test_finishing_at_home_keeps_a_teams_draft_and_tests():
    desk, ada, *_ = in_rescue()
    field_test(ada, planted(7))
    send(ada, draft=planted(8))
    assert desk.press("at-home").status_code == 204
    assert (state(ada)["draft"], state(ada)["left"]) == (planted(8), 4)
    do_every_step(ada)


def test_a_class_that_never_played_took_part_and_its_absentee_catches_up():
    desk, ada, _ = in_rescue(["Ada Lovelace", "Ben Okri"])
    field_test(ada, planted(1))
    go(desk, RESCUE.steps[-1].id)
    assert "absentees can catch up" in on_screen(desk)
    desk.press("end")
    late = Pupil(desk.season)
    assert late.join("Zoe Absent", catches_up="on").url == late.path
    assert late.marks["step"] == 1
    do_every_step(late)
    book = gradebook.gradebook(desk.season.classroom)
    assert [marks[0].presence for _student, marks in book.rows] == ["took_part", "not_started", "took_part"]
    for page in ("", "projector/", "review/", "review/downloads/", "marks/"):
        assert desk.client.get(desk.path + page, follow=True).status_code == 200


def test_practice_needs_no_account_and_never_takes_a_classs_landscape():
    desk, ada = in_rescue(["Ada"])
    started = ada.client.post("/practice/rescue/?seed=meadow", {"seed": "meadow", "word": "meadow"})
    own = Season.objects.get(classroom=None)
    assert started.url == f"/play/{own.code}/"
    assert brief_in(own).land != brief_in(desk.season).land
    alone = Pupil(own, client=ada.client)
    assert [step.asks for step in Lesson.of(own).steps] == [None, None]
    assert "Of 72 turtles" in work(alone, "rescue-brief").text
    assert next_step(alone).status_code == 204
    assert field_test(alone, culverts(own, 0))["left"] == 4
    assert "Partners" not in alone.text
    assert "Rescue the prairie" in ada.client.get("/").text


def test_classes_that_rescue_different_land_are_marked_together_each_with_its_map():
    teacher = new_teacher()
    rooms = [teacher.classrooms.create(name=f"Period {n}") for n in (1, 2)]
    for room, seed in zip(rooms, ("meadow", "valley"), strict=True):
        setting_up.create(room, UNIT["road"], seed)
    titles, desks = [], [*map(Desk, set_for(teacher, *rooms, same_landscape="on")[1])]
    for desk in desks:
        pupil, projects = Pupil(desk.season, "Ada"), culverts(desk.season, 0)
        go(desk, ADVISE)
        field_test(pupil, projects, ADVISE)
        write(pupil, ADVISE, claim="Dig", proposal=key_of(pupil))
        titles.append(f"Test 1: {decimal(brief_in(desk.season).read(projects).score.total)} turtles")
    assert re.findall(r"Test 1: [\d.]+ turtles", marking(desks[0], ADVISE)) == titles


def test_a_teacher_builds_a_rescue_into_another_lesson_in_the_editor():
    tab = Tab.on_a_copy("predators").add("advise")
    assert list(tab.lesson.problems().values()) == [["Put a Design step before this one."]]
    tab.delete(tab.id).add("design", after="predators-check", budget="3", tests="2")
    design = tab.id
    tab.add("improve", after=design).add("advise", after=tab.id)
    [season] = tab.set_up()
    desk, ada = Desk(season), Pupil(season, "Ada")
    go(desk, design)
    assert "budget is 3" in field_test(ada, {"culverts": brief_in(season).sites[:4]}, design)["refusal"]
    assert field_test(ada, culverts(season, 0), design)["left"] == 1


def test_a_blank_lesson_has_a_landscape_to_rescue():
    tab = Tab.on_a_copy().add("design")
    assert tab.id not in tab.lesson.problems()
