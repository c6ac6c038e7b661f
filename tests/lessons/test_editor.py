"""Editing a lesson of one's own."""

import html

import pytest
from django.test import Client

from classrooms.coursework.gradebook import gradebook
from classrooms.coursework.step_kinds import kinds_for
from classrooms.coursework.steps import BuiltIn
from classrooms.lessons.document import MOST_STEPS, Lesson, built_in
from tests.classroom import Desk, Pupil
from tests.coursework.work import mark, marking, write
from tests.lessons.classes import UNIT, go, on_screen, work
from tests.lessons.editing import Tab

pytestmark = pytest.mark.django_db
ROAD = UNIT["road"]
TICKET = {"prompt": "What helps most?", "choices": ["A sign", "", "Fences"], "right": "3"}


def ids(tab):
    return [step.id.removeprefix("road-") for step in tab.lesson.taught]


def said(tab):
    return html.unescape(tab.part("checks"))


@pytest.mark.parametrize("key", built_in())
def test_saving_a_step_as_it_is_shown_changes_nothing(key):
    tab = Tab.on_a_copy(key, "nl")
    for step in ("", *(step.id for step in built_in()[key].steps)):
        tab.show(step).type()
        assert (tab.answer["errors"], tab.answer["outdated"]) == ({}, False), step
    assert (tab.lesson, tab.own.revision) == (built_in()[key], 1)


@pytest.mark.parametrize("key", {lesson.game: key for key, lesson in reversed(built_in().items())}.values())
def test_every_kind_can_be_added_copied_and_shown_to_a_student(key):
    tab, codes = Tab.on_a_copy(key), []
    # Before any play, so that no computer has to.
    first = tab.lesson.steps[0].id
    for kind in kinds_for(tab.lesson.game):
        assert tab.add(kind, first, prompt=f"Is this {kind}?").do("copy").step.prompt == f"Is this {kind}?"
        tab.delete(tab.id).show(tab.lesson.taught[1].id)
        codes = [tab.client.post(f"{tab.url}try/", {"step": tab.id, "shown": codes}).json()["code"]]
        assert tab.client.get(f"/play/{codes[0]}/").status_code == 200
        if tab.step.work_template:
            status = tab.client.get(f"/play/{codes[0]}/steps/{tab.id}/").status_code
            assert status == 200 or (status == 409 and tab.id in tab.lesson.problems()), kind
        tab.delete(tab.id)


def test_steps_are_moved_deleted_and_put_back_and_a_repeat_does_no_more():
    tab = Tab.on_a_copy("road")
    tab.do("up", step="road-concept", beside="road-discuss").again()
    tab.do("down", step="road-wonder", beside="road-predict").again()
    tab.delete("road-chance").again()
    tab.do("copy", step="road-check").again()
    assert ids(tab) == ["predict", "wonder", "play", "look", "concept", "discuss", "write", "check", tab.id]
    assert "44 min" in tab.part("top")
    assert tab.do("put-back", step="road-chance").lesson.taught[4] == ROAD.step("road-chance")


def test_a_lesson_has_at_least_one_step_and_at_most_fifty():
    tab = Tab.on_a_copy()
    assert tab.send(do="delete", step="first").text == "Keep at least one step."
    one = tab.lesson.steps[0]
    tab.own.teacher.lessons.update(
        document=tab.lesson.changed(
            steps=[one.model_copy(update={"id": f"s{n}"}) for n in range(50)]
        ).to_json()
    )
    assert tab.send(do="copy", step="s0").text == "A lesson has room for 50 steps."
    assert len(tab.delete("s1").add("check").lesson.taught) == MOST_STEPS


def test_our_words_that_are_left_alone_stay_translated_and_follow_the_level():
    tab = Tab.on_a_copy("road", "nl").show("road-check")
    shown = tab.forms["words"]["choices"]
    tab.type(choices=[shown[0], "<b>Iets</b> anders", *shown[2:]])
    ours = ROAD.step("road-check")
    assert tab.step.choices == (ours.choices[0], "<b>Iets</b> anders", *ours.choices[2:])
    assert (tab.step.prompt, tab.step.replies, tab.step.right) == (ours.prompt, ours.replies, 2)

    starters = tab.show("road-write").forms["words"]["starters"]
    tab.type(starters=["De weg…!", *starters[1:]])
    tab.show("road-discuss").type(prompt="Welke?")
    [season] = tab.set_up(level="older")
    lesson = Lesson.of(season)
    assert lesson.step("road-write").prompt == ROAD.step("road-write").for_older
    assert lesson.step("road-write").older_starters == (
        "De weg…!",
        *ROAD.step("road-write").older_starters[1:],
    )
    assert lesson.step("road-discuss").prompt == "Welke?"


def test_our_question_typed_back_is_ours_again():
    tab = (
        Tab.on_a_copy("road").show("road-chance").type(prompt="Luck?").type(prompt=" Could our gap be luck?")
    )
    assert tab.step == ROAD.step("road-chance")


def test_a_changed_question_is_taught_without_our_model_answer_unless_that_is_kept():
    tab = Tab.on_a_copy("road").show("road-discuss").type(prompt="What did you learn today?")
    assert "written for our question" in said(tab)
    tab.show("road-concept").type(prompt="What did the road cut off?").do("keep-notes")
    assert "written for our question" not in said(tab)
    desk = Desk(*tab.set_up())
    go(desk, "road-discuss")
    assert "Homes beside the road" not in on_screen(desk) + marking(desk, "road-discuss")
    assert Lesson.of(desk.season).step("road-discuss").frames == ()
    assert "A habitat on the other side" in marking(desk, "road-concept")


def test_our_source_vouches_only_for_our_words():
    tab = Tab.on_a_copy("predators").show("predators-wonder")
    ours, source = str(tab.step.text), tab.step.source
    assert source
    assert (tab.type(text="Most turtles are purple.").step.source, tab.forms["words"]["source"]) == ("", [""])
    assert tab.type(text=ours).step.source == source
    tab.type(text="Some are.", source="Our field trip").type(text="Few are.")
    assert tab.step.source == "Our field trip"


def test_another_picture_loses_our_description():
    tab = Tab.on_a_copy("road").show("road-wonder").type(picture="art/lessons/build.svg")
    assert tab.forms["words"]["picture_shows"] == [""]


@pytest.mark.parametrize(
    ("kind", "after", "typed", "says"),
    [
        ("look", "road-wonder", {}, "A chart needs results"),
        ("chart", "road-wonder", {}, "A chart needs results"),
        ("discuss", "", {"chart": "tree"}, "This play does not give that chart"),
        ("discuss", "", {"prompt": " "}, "Write its question"),
        ("discuss", "", {"rubric": "Good"}, "at least two lines"),
        ("predict", "road-wonder", {}, "at least two choices"),
        ("predict", "", {"choices": ["Yes", "No"]}, "Predictions close when play begins"),
        ("check", "", {"choices": ["Yes", "No"]}, "Mark the right answer"),
        ("check", "", {"choices": ["Yes", "Yes "], "right": "1"}, "Two choices are the same"),
        ("check", "", {"choices": ["Yes", "No", ""], "right": "3"}, "One of the choices is empty"),
        ("concept", "", {}, "Fill in “The idea's name”"),
    ],
)
def test_what_cannot_work_is_said_beside_the_step_and_keeps_the_lesson_from_a_class(kind, after, typed, says):
    tab = Tab.on_a_copy("road").add(kind, after, **{"prompt": "Why?", **typed})
    assert says in said(tab)
    assert says in html.unescape(tab.part("list"))
    assert says in html.unescape(tab.client.get(tab.url.replace("/edit/", "/set/")).text)
    assert tab.set_up() == []
    assert tab.delete(tab.id).set_up("Year 9")


def test_what_does_not_fit_is_named_and_the_rest_is_saved():
    tab = Tab.on_a_copy().show("first").type(prompt="x" * 201, text="Look\r\nhere\0", minutes="1.5", out_of=0)
    assert tab.answer["errors"] == {
        "prompt": "This has 201 characters, and there is room for 200. Shorten it.",
        "minutes": "Give a whole number from 0 to 600.",
        "out_of": "Give a whole number from 1 to 100.",
    }
    assert (tab.step.prompt, tab.step.text) == ("", "Look\nhere")
    assert tab.show("").type(title=" ").answer["errors"] == {"title": "Fill in “Title”."}
    for seen in ("", "[]", '{"kind": []}', '{"kind": "discuss"}'):
        assert [tab.send(do=what, seen=seen).status_code for what in ("step", "heading")] == [400, 400]


def test_an_old_tab_overwrites_nothing_and_loses_no_words():
    new = Tab.on_a_copy("road").show("road-discuss")
    old = new.another("road-discuss")
    new.type(prompt="From the new tab?").add("check", **TICKET)
    old.type(minutes=7)
    assert (old.step.prompt, old.step.minutes, len(old.lesson.steps)) == ("From the new tab?", 7, 10)
    assert old.forms["words"]["prompt"] == ["From the new tab?"]

    new.show("road-discuss").type(text="New words")
    old.type(text="Old words").again()
    assert "your version is now a copy" in old.answer["said"]
    old.type(text="Old words, and more")
    assert [step.text for step in old.lesson.steps[5:7]] == ["New words", "Old words, and more"]
    assert len(old.lesson.steps) == 11

    new.delete(old.id)
    assert old.type(say="Still typing").step.say == "Still typing"
    assert "This step is deleted" in said(old)


def test_an_old_tab_keeps_both_titles_and_the_newer_game():
    new = Tab.on_a_copy("road")
    old, older = new.another(""), new.another("road-play")
    new.type(title="Roads").show("road-play").type("play", calls=8)
    assert {"Roads", "Bypass"} <= set(old.type(title="Bypass").lesson.title.split())
    assert older.type("play", lives=1).lesson.settings == {**ROAD.settings, "calls": 8}
    assert older.forms["play"]["calls"] == ["8"]


def test_a_play_step_takes_its_settings_and_change_from_the_season_form():
    tab = Tab.on_a_copy("road").show("road-play").type("play")
    assert tab.answer["errors"] == {}
    assert tab.lesson == ROAD
    assert "Choose the one change" in tab.type("play", change="").answer["errors"]["change"]
    tab.type("play", kind="generations", change="predators", generations=3, calls=8)
    assert (tab.lesson.sequence["generations"], tab.step.last_leg, tab.lesson.settings["calls"]) == (3, 3, 8)
    assert "does not give that chart" in said(tab.show("road-chance"))
    assert "chance (not in this play)" in tab.part("panel")


def test_play_steps_share_out_what_there_is_to_play():
    tab = Tab.on_a_copy().show("first").type(prompt="Why?").add("play").add("play")
    assert ([step.opens_legs for step in tab.lesson.taught], tab.lesson.sequence) == ([0, 1, 2], {"legs": 2})
    assert tab.set_up()[0].worlds.count() == 2
    assert tab.delete(tab.id).lesson.sequence == {}
    road = Tab.on_a_copy("road").add("play", "road-play")
    assert [step.opens_legs for step in road.lesson.taught[2:4]] == [1, 2]
    assert "leave nothing to play" in said(road.add("play"))


@pytest.mark.parametrize("pace", ["live", "own"])
def test_a_lesson_without_play_goes_from_joining_to_marks_with_its_own_rubric_and_points(pace):
    tab = Tab.on_a_copy().show("first")
    rubric = tab.forms["words"]["rubric"][0].splitlines()
    tab.type(prompt="Why cross?", out_of=10, rubric=f"{rubric[0]}\nNames a <need>\nTwo needs")
    assert isinstance(tab.step.rubric[0], BuiltIn)
    ticket = tab.add("check", **TICKET, out_of=3).id
    desk = Desk(*tab.set_up(pace=pace))
    ada, ben = Pupil(desk.season, "Ada"), Pupil(desk.season, "Ben", Client())
    for pupil, choice in ((ada, "Fences"), (ben, "A sign")):
        assert write(pupil, "first", reflection="For food.").status_code == 200
        if pace == "own":
            assert pupil.client.post(f"{pupil.path}step/", {"seen": "first", "to": ticket}).status_code == 204
        else:
            go(desk, ticket)
        write(pupil, ticket, choice=choice)
    assert 'data-verdict="right"' in work(ada, ticket).text
    assert "Names a &lt;need&gt;" in marking(desk, "first")
    assert mark(desk, "first", ada, points="9").status_code == 200
    assert mark(desk, "first", ben, points="5").status_code == 200
    rows = desk.client.get(f"/teach/classes/{desk.season.classroom_id}/marks.csv").text
    assert "Ada,12" in rows
    assert "Ben,5" in rows
    assert "(max 13)" in rows
    marks = [own[0] for _student, own in gradebook(desk.season.classroom).rows]
    assert [(one.presence, one.progress.reached) for one in marks] == [("took_part", "finished")] * 2
    assert "Not started" not in on_screen(desk)


def test_the_game_changes_once_no_step_needs_the_old_one():
    tab = Tab.on_a_copy("road").show("road-play")
    refused = tab.send(**tab.forms["play"] | {"game": "race"}, do="play")
    assert refused.text.endswith("delete them first: 4. Chart.")
    tab.delete("road-look").show("road-play").type("play", game="race").type("play", table_size=3)
    assert (tab.lesson.game, tab.lesson.table_size, tab.step.last_leg) == ("race", 3, 1)
    assert set(tab.lesson.problems()) == {"road-chance", "road-discuss", "road-write"}


def test_a_question_that_counts_goes_on_counting_when_an_explanation_is_added():
    tab = Tab.on_a_copy().show("first").type(prompt="Why?")
    [season] = tab.add("write", after="first", prompt="Explain.").set_up()
    assert list(season.prompts.values_list("counts", flat=True)) == [True, True]
