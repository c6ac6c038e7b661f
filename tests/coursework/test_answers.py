import re
import threading

import pytest
from django import forms
from django.db import connection

from classrooms.common.refusals import Stale
from classrooms.coursework import answers, kinds, prompts, replies
from classrooms.models.coursework import Answer
from tests.classroom import Pupil
from tests.coursework.work import marking, stored, write
from tests.home_range import legs as classes
from tests.lessons.classes import go, in_lesson, play
from tests.roster.school import words

pytestmark = pytest.mark.django_db
WRITE, PREDICT = "road-write", "road-predict"


@pytest.fixture
def alone():
    desk, [ada] = in_lesson(names=["Ada"])
    return desk, ada


def test_a_stale_save_replaces_nothing_and_its_second_try_keeps_the_words_of_both_tabs(alone):
    _desk, ada = alone
    write(ada, WRITE, claim="Roads")
    write(ada, WRITE, claim="Roads harm turtles")
    stale = write(ada, WRITE, claim="Roads.", revision=1)
    assert (stale.status_code, stale.json()["values"]) == (409, {"claim": "Roads harm turtles"})
    again = write(ada, WRITE, claim="Roads.", revision=stale.json()["revision"], **{"was-claim": "Roads"})
    assert again.json()["values"] == stored(ada, WRITE)["values"] == {"claim": "Roads harm turtles."}


def test_a_save_that_comes_twice_or_late_changes_nothing_even_after_the_box_was_emptied(alone):
    _desk, ada = alone
    assert [write(ada, WRITE, claim="Roads ", revision=0).json()["revision"] for _ in range(2)] == [1, 1]
    assert stored(ada, WRITE)["values"] == {"claim": "Roads "}
    write(ada, WRITE, claim=" ")
    assert write(ada, WRITE, claim="Roads ", revision=0).status_code == 409
    assert stored(ada, WRITE)["values"] == {}


def test_each_box_holds_5000_characters_and_more_is_refused_whole(alone):
    _desk, ada = alone
    full = dict.fromkeys(("claim", "evidence", "reasoning"), "🐢" * 4999 + "\n")
    sent = {name: text.replace("\n", "\r\n") for name, text in full.items()}
    assert write(ada, WRITE, **sent).json()["values"] == full
    assert "Claim: This has 5001 characters" in write(ada, WRITE, claim="x" * 5001).text
    assert "too long" in write(ada, WRITE, claim="More", **{"was-claim": ""}).text
    assert stored(ada, WRITE)["values"] == full


def test_an_absentees_prediction_is_kept_but_is_no_part_of_the_classes():
    desk, pupils = in_lesson(names=["Ada", "Ben"])
    write(pupils[0], PREDICT, prediction="More often")
    go(desk, "road-play")
    classes.play_leg(desk, pupils)
    pupils.append(Pupil(desk.season, "Half Hal"))
    assert write(pupils[2], PREDICT, prediction="Less often").status_code == 200
    play(desk, pupils)
    zoe = Pupil(desk.season)
    zoe.join("Zoe", catches_up="on")
    assert write(zoe, PREDICT, prediction="Less often").status_code == 200
    for page in ("steps/road-look/", "review/answers/"):
        assert re.search(
            r"Less often ?0 ?About as often ?0 ?More often ?1", words(desk.client.get(desk.path + page))
        )
    assert [row[3] for row in replies.table(desk.season).rows] == ["Ada", "Half Hal", "Zoe"]


def test_a_kind_of_prompt_from_outside_is_saved_marked_and_exported_with_no_migration(alone, monkeypatch):
    desk, ada = alone
    parts = {"culverts": forms.JSONField(label="Culverts", required=False), "why": kinds.box(label="Why")}
    monkeypatch.setitem(kinds.KINDS, "proposal", kinds.Kind("proposal", lambda prompt: parts))
    prompts.ask(desk.season, [prompts.Ask("rescue", "proposal", "Where?", counts=True)], in_lesson=True)
    write(ada, "rescue", culverts='[["b1", "c1"]]', why="Food is across")
    assert Answer.objects.get().value == {"culverts": [["b1", "c1"]], "why": "Food is across"}
    assert "Food is across" in marking(desk)
    assert [row[4:] for row in replies.table(desk.season).rows] == [
        ("culverts", "Where? (Culverts)", '[["b1", "c1"]]'),
        ("why", "Where? (Why)", "Food is across"),
    ]


@pytest.mark.django_db(transaction=True)
@pytest.mark.runs_on("sqlite", "postgresql")
def test_of_saves_that_race_from_one_revision_one_wins(alone):
    desk, ada = alone
    player, prompt, won = ada.player, desk.season.prompts.get(key=WRITE), []
    together = threading.Barrier(4)

    def save(text):
        together.wait(10)
        try:
            won.append(answers.save(player, prompt, answers.Change({"claim": text}, 0)).value)
        except Stale:
            pass
        finally:
            connection.close()

    tabs = [threading.Thread(target=save, args=[text]) for text in "abcd"]
    for tab in tabs:
        tab.start()
    for tab in tabs:
        tab.join(20)
    assert won == [Answer.objects.get().value]
