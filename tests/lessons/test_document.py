"""A lesson is a document, and a stored one is whole."""

import gettext
import json
from importlib import import_module
from pathlib import Path

import pytest
from django.core.management import call_command
from django.test import Client
from pydantic import ValidationError

import classrooms
from classrooms.lessons import setting_up
from classrooms.lessons.document import Lesson, built_in
from classrooms.migrations._released_lessons import RELEASED
from classrooms.models import Season
from tests.classroom import Desk, Pupil, new_teacher
from tests.lessons.classes import ALIKE, UNIT, adapted, go, in_lesson, step_of, work
from tests.lessons.editing import Tab

migration = import_module("classrooms.migrations.0016_lessons_as_documents")
OWN = {
    "format": 1,
    "title": "Ponds",
    "level": "younger",
    "game": "home_range",
    "settings": UNIT["road"].settings,
    "steps": [
        {"id": "why", "kind": "wonder", "prompt": "Could our gap be luck?", "text": "<b>Less often</b>"},
        {"id": "guess", "kind": "predict", "prompt": "Which?", "choices": ["Less often", "More often"]},
        {"id": "tell", "kind": "write", "prompt": {"built_in": "Could our gap be luck?"}},
    ],
}


def with_step(**changes):
    return {**OWN, "steps": [{**OWN["steps"][0], **changes}, *OWN["steps"][1:]]}


@pytest.mark.parametrize("key", ALIKE)
def test_a_document_is_json_and_reads_back_as_it_was(key):
    lesson = adapted(UNIT[key], "older", [UNIT[key].steps[0].id], {UNIT[key].steps[-1].id: "Ours?"})
    file = json.loads(json.dumps(lesson.to_json()))
    assert Lesson.model_validate(file) == lesson
    assert (file["format"], file["steps"][-1]["prompt"]) == (1, "Ours?")
    assert all({"id", "kind", "prompt"} <= set(step) for step in file["steps"])
    assert UNIT[key].at_level("older").at_level("younger") == UNIT[key]
    assert UNIT[key].problems() == {}


@pytest.mark.parametrize(
    ("document", "where", "says"),
    [
        ({**OWN, "format": 2}, ("format",), "should be 1"),
        ({**OWN, "game": "chess"}, ("game",), "“chess” is no game"),
        ({**OWN, "steps": []}, ("steps",), "needs a step"),
        ({**OWN, "steps": ["why"]}, ("steps", 0), "valid dictionary"),
        ({**OWN, "student": "Ada"}, ("student",), "Extra inputs"),
        (with_step(kind="dance"), ("steps", 0), "“dance” is no kind of step"),
        (with_step(kind=["wonder"]), ("steps", 0), "is no kind of step"),
        (with_step(id="guess"), ("steps",), "2 steps have the id “guess”"),
        (with_step(id="a/b"), ("steps", 0, "id"), "pattern"),
        ({**OWN, "title": " "}, ("title",), "needs a title"),
        (with_step(prompt="x" * 201), ("steps", 0, "prompt"), "200"),
        (with_step(picture="//elsewhere/a.svg"), ("steps", 0, "picture"), "pattern"),
        (with_step(choices=["a", "b"]), ("steps", 0, "choices"), "Extra inputs"),
        ({**with_step(kind="chart", chart="gap"), "game": "race"}, ("steps", 0), "“chart” is no kind"),
    ],
)
def test_a_bad_document_is_refused_with_the_place_and_the_cause(document, where, says):
    with pytest.raises(ValidationError) as raised:
        Lesson.model_validate(document)
    first = raised.value.errors()[0]
    assert first["loc"][: len(where)] == where
    assert says in first["msg"]


@pytest.mark.django_db
def test_a_teachers_words_are_shown_as_typed_even_where_they_match_ours():
    room = new_teacher().classrooms.create(name="Year 8")
    desk = Desk(setting_up.create(room, Lesson.model_validate(OWN), "meadow"))
    ada = Pupil(desk.season, "Ada", Client(headers={"Accept-Language": "es"}))
    assert "Could our gap be luck?" in ada.text
    assert "&lt;b&gt;Less often" in ada.text
    go(desk, "guess")
    assert "> Less often</label>" in work(ada, "guess").text
    go(desk, "tell")
    assert "¿" in ada.view()["parts"]["step"]
    assert "<textarea" in work(ada, "tell").text


@pytest.mark.django_db
def test_editing_a_built_in_lesson_changes_neither_a_season_nor_a_teachers_copy(monkeypatch):
    desk, (ada,) = in_lesson(names=["Ada"])
    tab = Tab.on_a_copy("road")
    go(desk, "road-discuss")
    shown = ada.text

    monkeypatch.setitem(built_in(), "road", Lesson.model_validate({**OWN, "key": "road"}))
    Tab.of(desk).show("road-write").type(minutes=5).update()
    assert (step_of(desk), ada.text) == ("road-discuss", shown)
    assert "Which homes did it change" in tab.show("road-discuss").part("panel")
    assert "Which homes did it change" not in desk.client.get("/teach/lessons/road/").text


@pytest.mark.django_db
def test_an_unknown_step_is_refused_and_is_never_the_first():
    desk, (ada,) = in_lesson(names=["Ada"])
    go(desk, "road-predict")
    for answer in (desk.press("step", seen="road-predict", to="gone"), work(ada, "gone")):
        assert (answer.status_code, answer.text) == (404, "This lesson has no such step.")
    assert Season.objects.get().step == "road-predict"


def test_a_stored_version_becomes_the_document_that_it_stood_for():
    version = {"key": "road", "level": "older", "skipped": ["road-look"], "wording": {"road-write": "Rails?"}}
    lesson = Lesson.model_validate(migration.document(version))
    assert [step.id for step in lesson.steps if step.skipped] == ["road-look"]
    assert "what can it not show" in str(lesson.step("road-chance").prompt)
    assert lesson.step("road-write").prompt == "Rails?"
    younger = lesson.at_level("younger")
    assert [str(younger.step(id).prompt) for id in ("road-chance", "road-write")] == [
        "Could our gap be luck?",
        "Rails?",
    ]
    with pytest.raises(LookupError, match="'ponds' is in no release"):
        migration.document({"key": "ponds"})


@pytest.mark.parametrize("key", RELEASED)
def test_a_released_lesson_still_validates_and_all_its_words_are_still_translated(key):
    document, words = migration.document({"key": key}), []
    Lesson.model_validate(document)
    json.loads(json.dumps(document), object_hook=lambda part: words.append(part.get("built_in")))
    assert any(words)
    for language in ("es", "nl"):
        catalogue = gettext.translation("django", Path(classrooms.__file__).with_name("locale"), [language])
        assert [text for text in filter(None, words) if catalogue.gettext(text) == text] == []


@pytest.mark.django_db(transaction=True)
def test_a_released_lesson_goes_on_and_its_teacher_has_their_version():
    call_command("restore", Path(__file__).parents[1] / "backup/releases/format-1-migration-0014.turtles")
    desk = Desk(Season.objects.get(lesson__key="road"))
    for lesson in (
        Lesson.of(desk.season),
        Lesson.model_validate(desk.season.classroom.teachers.get().lessons.get().document),
    ):
        assert (lesson.level, lesson.step("road-write").prompt) == ("older", "And our bypass?")
        assert [step.id for step in lesson.steps if step.skipped] == ["road-chance"]
    assert desk.season.furthest_step == "road-write"
    go(desk, "road-look")
    assert 'data-chart="gap"' in desk.client.get(f"{desk.path}steps/road-look/").text
    Tab.of(desk).do("put-back", step="road-chance").update(agreed="road-chance")
    go(desk, "road-chance")
    assert "what can it not show" in desk.view("projector/")["parts"]["step"]
