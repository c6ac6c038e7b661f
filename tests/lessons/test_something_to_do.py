"""Every step asks something, and the last one marks itself."""

import html
import json
import re
from importlib import import_module

import pytest
from django.conf import settings
from django.test import Client
from pydantic import ValidationError

from classrooms.common.tags import without_doi
from classrooms.coursework import replies, scores, writers
from classrooms.home_range.screens.event_words import EVENTS
from classrooms.lessons import pacing, setting_up
from classrooms.lessons.document import Lesson
from classrooms.lessons.steps.check import Check
from classrooms.models.coursework import Mark
from classrooms.room.glossary import WORDS
from tests.classroom import Desk, Pupil, new_teacher
from tests.coursework.work import mark, marking, set_points, stored, write
from tests.lessons.classes import ALIKE, UNIT, go, in_lesson, listed, of_kind, on_screen, pick, work
from tests.lessons.editing import Tab
from tests.roster.school import words

pytestmark = pytest.mark.django_db
CHECK = of_kind("road", "check")
CHOICES = [str(choice) for choice in CHECK.choices]
RIGHT, WRONG = CHOICES[CHECK.right - 1], CHOICES[0]


def counted(desk):
    return list(desk.season.prompts.filter(counts=True).values_list("key", flat=True))


@pytest.mark.parametrize("key", ALIKE)
def test_each_step_is_played_or_answered_and_only_the_explanation_counts(key):
    desk, _ = in_lesson(key, ())
    asked = set(desk.season.prompts.filter(in_lesson=True).values_list("key", flat=True))
    assert asked == {step.id for step in UNIT[key].steps if not step.is_play}
    assert counted(desk) == [of_kind(key, "write").id]
    wonder = of_kind(key, "wonder")
    assert (settings.ASSETS / "static" / wonder.picture).stem == key
    assert (settings.ASSETS / "static" / wonder.picture).is_file()
    assert wonder.picture_shows


def test_without_its_explanation_a_lesson_counts_no_brief_answer():
    desk, _ = in_lesson(names=(), skipped=["road-write"])
    assert counted(desk) == ["road-discuss"]


def test_a_released_lesson_asks_what_it_asked_and_shows_no_doi():
    document = import_module("classrooms.migrations.0016_lessons_as_documents").document({"key": "predators"})
    room = new_teacher().classrooms.create(name="Year 8")
    desk = Desk(setting_up.create(room, Lesson.model_validate(document), "meadow"))
    ada = Pupil(desk.season, "Ada")
    assert [one.kind for one in desk.season.prompts.all()] == ["prediction", "reflection", "explanation"]
    assert "174 ornate" in ada.text
    assert "doi:" not in ada.text + on_screen(desk, "projector/")
    assert "work" not in ada.marks
    assert ">None</div>" not in ada.client.get(ada.path).text
    go(desk, "predators-predict")
    assert "<textarea" not in work(ada, "predators-predict").text
    go(desk, "predators-look")
    assert "nothing to show yet" in work(ada, "predators-look").text


def test_a_fact_keeps_a_source_for_students_and_its_doi_for_the_guide():
    sources = [one.source for one in EVENTS.values()] + [of_kind(key, "wonder").source for key in ALIKE]
    assert [one for one in map(without_doi, sources) if not one or "doi" in one] == []
    assert "doi:10.1002/jwmg.21920" in Client().get("/guide/").text


def test_what_students_notice_and_why_they_predict_reach_the_teacher_and_the_projector():
    desk, (ada, ben, *_) = in_lesson()
    write(ada, "road-wonder", notice="Fences", wonder="Who built them")
    assert "500" in write(ben, "road-wonder", notice="x" * 501).text
    assert "<b>I wonder…</b> Who built them" in listed(desk, "road-wonder")
    go(desk, "road-predict")
    write(ada, "road-predict", prediction="More often", why="Less often")
    write(ben, "road-predict", why="It is in the way")
    pick(desk, "road-predict", ben, "show")
    assert "It is in the way" in on_screen(desk, "projector/")
    choice, why = [one for one in replies.asked_in(desk.season) if one.kind in ("prediction", "why")]
    assert choice.tally == [("Less often", 0), ("About as often", 0), ("More often", 1)]
    assert (why.choices, len(why.replies)) == ((), 2)
    go(desk, "road-write")
    beside = next(step for step in UNIT["road"].steps if getattr(step, "with_predictions", False))
    assert "Less often 0 About as often 0 More often 1" in words(
        desk.client.get(f"{desk.path}steps/{beside.id}/")
    )


@pytest.mark.parametrize("key", ALIKE)
def test_the_concept_is_named_on_its_card_and_on_no_step_before(key):
    desk, [ada] = in_lesson(key, ["Ada"])
    card = of_kind(key, "concept")
    term = str(card.term).lower()
    for step in UNIT[key].steps[: UNIT[key].number(card)]:
        go(desk, step.id)
        for screen in (ada.text, on_screen(desk, "projector/")):
            assert (term in screen.lower()) == (step == card)
    assert any(form.strip() in term for word in WORDS for form in word.forms.split(","))


def test_older_students_have_their_own_starters_and_a_change_of_level_brings_them():
    desk, [ada] = in_lesson(names=["Ada"])
    step = of_kind("road", "write")
    go(desk, step.id)
    for level in ("younger", "older"):
        Tab.of(desk).type(level=level).update()
        for screen in (work(ada, step.id).text, on_screen(desk, "projector/")):
            found = [str(own[1]) in html.unescape(screen) for own in (step.starters, step.older_starters)]
            assert found == [level == "younger", level == "older"]


def test_no_page_of_a_student_or_the_projector_depends_on_the_right_answer_until_they_have_answered():
    desk, (ada, ben, *_) = in_lesson()
    go(desk, CHECK.id)
    write(ben, CHECK.id, choice=WRONG)

    def seen():
        pages = [ada.text, work(ada, CHECK.id).text, json.dumps(stored(ada, CHECK.id))]
        return [*pages, on_screen(desk, "projector/"), Client().get("/guide/").text]

    before = seen()
    assert not [reply for reply in CHECK.replies if str(reply) in html.unescape("".join(before))]
    assert 'data-verdict="wrong"' in work(ben, CHECK.id).text
    desk.season.refresh_from_db()
    document = Lesson.of(desk.season).to_json()
    document["steps"][-1]["right"] = 1
    pacing.change(desk.season.pk, Lesson.model_validate(document))
    assert 'data-verdict="right"' in work(ben, CHECK.id).text
    assert seen()[:4] == before[:4]


def test_the_first_answer_is_final_and_the_teacher_sees_the_tally():
    desk, (ada, ben, cem, _) = in_lesson()
    go(desk, CHECK.id)
    assert write(ada, CHECK.id, choice="My own").status_code == 400
    for pupil, choice in ((ada, RIGHT), (ben, WRONG), (cem, WRONG), (cem, WRONG)):
        assert write(pupil, CHECK.id, choice=choice).status_code == 200
    assert [write(ben, CHECK.id, choice=choice).status_code for choice in (RIGHT, "")] == [409, 409]
    assert f"That is right. {CHECK.replies[1]}" in words(work(ada, CHECK.id))
    assert f"Not quite. {CHECK.replies[0]} The right answer: {RIGHT}" in words(work(ben, CHECK.id))
    assert desk.view()["parts"]["counter"] == "3 of 4 have answered"
    tally = listed(desk, CHECK.id)
    assert re.findall(r"<b>(\d) of 3</b>", tally) == ["2", "1", "0", "0"]
    assert RIGHT in re.search("<li data-right>.*?</li>", tally, re.S)[0]
    assert pick(desk, CHECK.id, ada, "show", read="1").status_code == 204
    assert "data-pick" not in on_screen(desk, "projector/")


def test_it_has_points_only_while_it_counts_and_a_teachers_own_stand():
    desk, (ada, ben, cem, dee) = in_lesson()
    for pupil, choice in ((ada, RIGHT), (ben, WRONG), (dee, WRONG)):
        write(pupil, CHECK.id, choice=choice)
    assert not Mark.objects.exists()
    assert RIGHT in marking(desk, CHECK.id)

    def points():
        found = scores.scores_by_season([desk.season], writers.counted([desk.season]))[desk.season.pk]
        return [getattr(found.get(one.player.student_id), "points", None) for one in (ada, ben, cem, dee)]

    set_points(desk, CHECK.id, most=3)
    assert points() == [3, 0, None, 0]
    write(cem, CHECK.id, choice=RIGHT)
    mark(desk, CHECK.id, dee, points="1")
    set_points(desk, CHECK.id, most=2)
    assert points() == [2, 0, 2, 1]
    set_points(desk, CHECK.id, most=2, counts=False)
    assert Mark.objects.exclude(points=None).get().player == dee.player


def test_partners_on_one_device_learn_the_answer_when_both_have_given_theirs():
    desk, [ada] = in_lesson(names=["Ada"])
    ada.add_partner("Jo Patel")
    go(desk, CHECK.id)
    ada.pass_to("Ada")
    write(ada, CHECK.id, choice=WRONG)
    page = words(work(ada, CHECK.id))
    assert "when everyone on this device has answered" in page
    assert not re.search("Not quite|right answer", page)
    ada.pass_to("Jo Patel")
    write(ada, CHECK.id, choice=RIGHT)
    assert 'data-verdict="right"' in work(ada, CHECK.id).text
    ada.pass_to("Ada")
    assert 'data-verdict="wrong"' in work(ada, CHECK.id).text


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"right": 3}, "no choice 3"),
        ({"replies": ["Good"]}, "a reply for each choice"),
    ],
)
def test_a_question_that_cannot_be_marked_is_refused(changes, says):
    asked = {"id": "exit", "kind": "check", "prompt": "Is it?", "choices": ["Yes", "No"], "right": 1}
    with pytest.raises(ValidationError, match=says):
        Check.model_validate(asked | changes)
