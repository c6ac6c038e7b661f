import html
import json
import re
from itertools import pairwise

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from classrooms.models import Season
from classrooms.models.coursework import QUESTION_LENGTH
from tests.classroom import Desk, Pupil, assert_replays, new_season, time_passes
from tests.coursework.work import write
from tests.home_range import legs as classes
from tests.lessons.classes import ALIKE, HX, UNIT, go, in_lesson, of_kind, on_screen, play, step_of, work
from tests.lessons.editing import Tab

pytestmark = pytest.mark.django_db


def test_each_lesson_takes_45_minutes_from_a_sourced_puzzle_to_an_explanation():
    for lesson in map(UNIT.get, ALIKE):
        assert sum(step.minutes for step in lesson.steps) == 45
        assert lesson.steps[0].source
        assert [step.kind for step in lesson.steps[-3:]] == ["concept", "write", "check"]
        assert {chart for step in lesson.steps for chart in step.shows} == set(lesson.steps[-2].charts)
        for step in lesson.steps:
            assert all(len(str(words)) <= QUESTION_LENGTH for words in (step.prompt, step.for_older))


@pytest.mark.parametrize("key", ALIKE)
@pytest.mark.parametrize("played", [False, True])
def test_every_screen_follows_each_step_and_only_the_dashboard_has_the_notes(key, played):
    desk, pupils = in_lesson(key)
    guide = html.unescape(Client().get("/guide/").text)
    if played:
        play(desk, pupils)
        assert Season.objects.get().ended_at
        assert_replays(desk.season)
    for number, step in enumerate(UNIT[key].steps, 1):
        go(desk, step.id)
        assert [pupils[0].marks["step"], desk.view("projector/")["marks"]["step"]] == [number] * 2
        wall, own = html.unescape(on_screen(desk, "projector/")), html.unescape(pupils[0].text)
        if not step.is_play:
            assert str(step.prompt) in wall
            assert str(step.prompt) in own
        if chart := getattr(step, "chart", None):
            wall += (shown := desk.client.get(f"{desk.path}steps/{step.id}/").text)
            sign = "<chart-maker" if step.makes else f'data-chart="{chart}"'
            assert (sign in shown) == played
            assert (sign in work(pupils[0], step.id).text) == played
        notes = html.unescape(on_screen(desk))
        for note in filter(None, map(str, (step.say, step.good, step.misconception))):
            assert note in notes
            assert note not in wall + own + guide
        assert "Lovelace" not in wall


def test_a_double_click_or_a_second_tab_moves_the_class_one_step():
    desk, _ = in_lesson()
    for to in ("road-predict", "road-predict", "road-write"):
        desk.press("step", seen="road-wonder", to=to)
    assert desk.press("step", seen="road-predict", to="build-write").status_code == 404
    assert step_of(desk) == "road-predict"


def test_play_starts_only_in_its_own_step():
    desk, pupils = in_lesson("build")
    assert "Next step" in desk.press("start").text
    go(desk, "build-play")
    classes.play_leg(desk, pupils)
    assert "/start/" not in on_screen(desk)
    assert desk.press("start").status_code == 409
    go(desk, "build-play-again")
    assert desk.press("start").status_code == 204
    assert pupils[0].marks["phase"] == "place"


def test_a_game_that_the_lesson_leaves_waits_and_can_be_finished_or_ended():
    desk, pupils = in_lesson("predators")
    Season.objects.update(call_seconds=20)
    go(desk, "predators-play")
    desk.press("start")
    for _ in range(3):
        classes.play_round(desk, pupils)
    go(desk, "predators-look")
    time_passes(desk.season)
    assert pupils[0].marks["round"] == 3
    assert "Go back to finish it" in on_screen(desk)
    assert "aused" not in pupils[0].text
    go(desk, "predators-play")
    assert "Resume" in on_screen(desk)
    go(desk, "predators-look")
    before = pupils[0].marks["work"]
    desk.press("end")
    assert pupils[0].marks["work"] != before
    assert "<chart-maker" in work(pupils[0], "predators-look").text


def test_a_lesson_that_skips_its_second_game_says_how_to_close_it():
    desk, pupils = in_lesson("build", skipped=["build-play-again"])
    play(desk, pupils)
    assert "was not played" not in on_screen(desk)
    go(desk, "build-write")
    assert "was not played" in on_screen(desk)
    desk.press("end")
    assert 'data-chart="mixing"' in work(pupils[0], "build-write").text
    assert pupils[0].client.get(f"{pupils[0].path}debrief/").status_code == 200


def test_a_plain_season_has_no_steps():
    desk = Desk(new_season())
    pupil = Pupil(desk.season, "Ada")
    assert desk.press("step", seen="road-wonder", to="road-play").status_code == 409
    assert work(pupil, "road-write").status_code == 404
    assert "data-step" not in pupil.client.get(pupil.path).text
    assert desk.press("start").status_code == 204


def test_rewording_during_the_lesson_keeps_each_answer_under_the_words_that_it_answered():
    desk, (ada, ben, *_) = in_lesson()
    go(desk, "road-write")
    write(ada, "road-write", claim="It harms them.")
    Tab.of(desk).show("road-write").type(prompt="And a railway?").update(agreed="road-write")
    write(ben, "road-write", claim="The same.")
    rows = desk.client.get(f"{desk.path}review/downloads/answers.csv").text
    assert "What will it do to the turtles? (Claim),It harms them." in rows
    assert "And a railway? (Claim),The same." in rows
    Tab.of(desk).delete("road-write").update(agreed="road-write")
    assert step_of(desk) == "road-check"
    assert "It harms them." in desk.client.get(f"{desk.path}marks/").text


@pytest.mark.parametrize("key", ALIKE)
def test_an_absentee_does_the_same_steps_alone_with_the_class_evidence(key):
    desk, pupils = in_lesson(key)
    play(desk, pupils)
    steps = UNIT[key].steps
    go(desk, last := of_kind(key, "write").id)
    data = pupils[0].client.get(f"{pupils[0].path}steps/{last}/turtles.csv").content
    late = Pupil(desk.season)
    assert late.join("Zoe Absent", catches_up="on").url == late.path
    for number, (step, after) in enumerate(pairwise(steps), 1):
        assert late.marks["step"] == number
        assert work(late, after.id).status_code == 409
        if step.kind == "predict":
            assert write(late, step.id, prediction=str(step.choices[0])).status_code == 200
        if step.is_play:
            assert "Finish playing first" in late.press("step", seen=step.id, to=after.id).text
            while classes.choose(late) or ("go-on" in late.text and late.press("go-on").status_code == 204):
                pass
        assert late.press("step", seen=step.id, to=after.id).status_code == 204
    assert write(late, last, claim="Mine").status_code == 200
    assert late.client.get(f"{late.path}steps/{last}/turtles.csv").content == data
    assert (step_of(desk), desk.view()["parts"]["counter"]) == (last, "0 of 4 have written")
    assert "Zoe Absent" in desk.client.get(f"{desk.path}marks/").text


def test_a_student_in_the_room_cannot_go_ahead():
    desk, (ada, *_) = in_lesson()
    assert ada.press("step", seen="road-wonder", to="road-predict").status_code == 409
    for path in ("road-discuss/", "road-discuss/?image=gains", "road-write/turtles.csv"):
        assert ada.client.get(f"{ada.path}steps/{path}", headers=HX).status_code == 409
    assert step_of(desk) == "road-wonder"


@pytest.mark.parametrize("key", ALIKE)
def test_the_demo_sets_a_lesson_up(key, capsys):
    call_command("demo", "--lesson", key, "--bots", "3", "--settings", '{"calls": 4}')
    season = Season.objects.get(code=json.loads(capsys.readouterr().out)["code"])
    assert (season.lesson["key"], season.call_seconds, season.matches.get().seats.count()) == (key, 0, 3)
    assert season.settings["calls"] == 4
    assert season.settings["lives"] == UNIT[key].settings["lives"]
    with pytest.raises(CommandError, match="--lesson"):
        call_command("demo", "--lesson", key, "--generations", "3")


def test_students_reach_their_explanation_after_the_class_has_gone_back():
    desk, pupils = in_lesson("predators", names=["Ada"])
    [ada] = pupils
    # Reading through the steps before the lesson opens none of them.
    go(desk, "predators-write")
    play(desk, pupils)
    go(desk, "predators-look")
    assert "reopen-predators-write" not in ada.text
    assert work(ada, "predators-write").status_code == 409
    go(desk, "predators-write")
    offered = re.findall(r'id="reopen-predators-([\w-]+)"', ada.text)
    assert {"wonder", "discuss"} <= set(offered)
    assert not {"predict", "write", "check"} & set(offered)
    go(desk, "predators-wonder")
    assert re.findall(r'id="reopen-predators-([\w-]+)"', ada.text) == [*offered[1:], "write"]
    assert 'data-chart="attacks"' in work(ada, "predators-write").text


def test_a_later_step_closes_again_while_there_is_a_game_to_play():
    desk, pupils = in_lesson("build", names=["Ada"])
    go(desk, "build-play")
    classes.play_leg(desk, pupils)
    go(desk, "build-write")
    go(desk, "build-discuss")
    assert work(pupils[0], "build-write").status_code == 409


def test_an_absentees_prediction_is_no_part_of_what_the_class_predicted():
    desk, pupils = in_lesson("predators", names=["Ada"])
    write(pupils[0], "predators-predict", prediction="The bold ones")
    play(desk, pupils)
    go(desk, "predators-look")
    before = work(pupils[0], "predators-look").text
    assert "<span>The bold ones</span> <b>1</b>" in before
    late = Pupil(desk.season)
    late.join("Zoe Absent", catches_up="on")
    assert write(late, "predators-predict", prediction="The shy ones").status_code == 200
    assert work(pupils[0], "predators-look").text == before
