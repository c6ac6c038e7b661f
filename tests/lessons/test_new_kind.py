"""A kind of step that only registers itself, in `tests/ranking/`, and one that a game brings."""

import re

import pytest
from django.apps import apps

from classrooms.lessons import setting_up
from classrooms.lessons.document import Lesson
from classrooms.models import Season
from tests.classroom import Desk, Pupil, assert_replays, new_teacher
from tests.coursework.work import mark, marking, write
from tests.lessons.classes import UNIT, go, listed, on_screen, play, work
from tests.lessons.editing import Tab

pytestmark = pytest.mark.django_db
RANK = {"id": "harms", "kind": "rank", "prompt": "What harms most?", "cards": ["Foxes", "Cars", "Fire"]}


def set_up(document):
    room = new_teacher().classrooms.create(name="Year 8")
    desk = Desk(setting_up.create(room, Lesson.model_validate(document), "meadow", timed=False))
    return desk, Pupil(desk.season, "Ada"), Pupil(desk.season, "Ben")


def test_a_class_goes_through_a_kind_from_outside_to_its_marks():
    assert not list(apps.get_app_config("ranking").get_models())
    road = UNIT["road"].to_json()
    road["settings"]["calls"] = 4
    road["steps"].insert(3, RANK)
    desk, ada, ben = set_up(road)
    assert "4. Rank" in on_screen(desk)
    assert work(ada, "harms").status_code == 409

    play(desk, [ada, ben])
    go(desk, "harms")
    assert (ada.marks["step"], desk.view("projector/")["marks"]["step"]) == (4, 4)
    assert "What harms most?" in ada.text
    assert "<li>Fire</li>" in on_screen(desk, "projector/")
    assert "<legend>Cars</legend>" in work(ada, "harms").text
    assert write(ada, "harms", **{"card-0": "9"}).status_code == 400
    write(ada, "harms", **{"card-0": "3", "card-1": "1", "card-2": "2"})
    write(ben, "harms", **{"card-0": "2", "card-1": "1", "card-2": "2"})
    assert desk.view()["parts"]["counter"] == "2 of 2 have written"
    assert "<b>Foxes.</b> 3" in listed(desk, "harms")
    order = desk.client.get(f"{desk.path}steps/harms/").text
    assert re.findall("<li>(.*?)</li>", order) == ["Cars", "Fire", "Foxes"]

    assert "4. Rank" in desk.client.get(f"{desk.path}lesson/").text
    tab = Tab.of(desk).delete("road-write").show("harms")
    assert tab.forms["words"]["cards"][:4] == ["Foxes", "Cars", "Fire", ""]
    tab.update()
    assert "<legend>Cars</legend>" in work(ada, "harms").text
    assert "What harms most?" in marking(desk, "harms")
    assert mark(desk, "harms", ada, points="3").status_code == 200
    assert "Ada,3" in desk.client.get(f"/teach/classes/{desk.season.classroom_id}/marks.csv").text


def test_another_game_has_lessons_with_a_play_step_of_its_own():
    flip = {"id": "game", "kind": "flip", "prompt": "Guess!"}
    tell = {"id": "tell", "kind": "write", "prompt": "Was it luck?"}
    about = {"format": 1, "title": "Coins", "level": "younger", "game": "coin", "settings": {"flips": 1}}
    desk, ada, ben = set_up({**about, "steps": [RANK, flip, tell]})
    for page in (
        ada.client.get(ada.path),
        desk.client.get(desk.path),
        desk.client.get(f"{desk.path}projector/"),
    ):
        assert 'data-step="1"' in page.text
        assert '<h2 id="question"' in page.text
    assert desk.press("start").status_code == 409
    go(desk, "game")
    desk.press("start")
    for pupil in (ada, ben):
        pupil.send("heads")
    assert Season.objects.get().ended_at
    go(desk, "tell")
    assert "<textarea" in work(ada, "tell").text
    assert write(ada, "tell", claim="Yes").status_code == 200
    assert_replays(desk.season)
