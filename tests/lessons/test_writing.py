import csv
import io
import re

import pytest

from classrooms.data.privacy import deleting
from classrooms.home_range.review.fair_test import FairTest
from classrooms.live import seating
from classrooms.live.writing import writing
from classrooms.models.coursework import Answer
from tests.classroom import Pupil, class_in_play
from tests.coursework.work import write
from tests.home_range import legs as classes
from tests.lessons.classes import (
    ALIKE,
    NAMES,
    go,
    in_lesson,
    listed,
    of_kind,
    on_screen,
    pick,
    play,
    work,
)
from tests.roster.school import words

pytestmark = pytest.mark.django_db
METHODS = re.compile("interval|Kaplan|exact for|p-value|drift|Standard error")


def test_predictions_close_with_the_first_call_and_stand_beside_what_happened():
    desk, pupils = in_lesson()
    go(desk, "road-predict")
    for pupil, choice in zip(pupils, ("Less often", "More often", "More often"), strict=False):
        write(pupil, "road-predict", prediction=choice)
    assert write(pupils[3], "road-predict", prediction="My own words").status_code == 400
    assert desk.view("projector/")["parts"]["counter"] == "3 of 4 have predicted"
    play(desk, pupils)
    assert "stays as it was" in write(pupils[0], "road-predict", prediction="More often").text
    go(desk, "road-look")
    for page in (desk.client.get(f"{desk.path}steps/road-look/"), work(pupils[0], "road-look")):
        assert "Less often 1 About as often 0 More often 2" in words(page)
        assert "<chart-maker" in page.text
    reading = desk.client.get(f"{desk.path}steps/road-look/?reading").text
    assert FairTest([desk.season]).sentence in reading


def test_nothing_is_projected_until_it_is_picked_and_then_only_as_the_teacher_read_it():
    desk, (ada, ben, *_) = in_lesson()
    go(desk, "road-discuss")
    write(ada, "road-discuss", reflection="Homes <by> the road")
    write(ben, "road-discuss", reflection="Something rude")
    assert desk.view()["parts"]["counter"] == "2 of 4 have written"
    assert "Homes &lt;" not in on_screen(desk, "projector/") + on_screen(desk) + ben.text
    read = re.search(r'"read": "(\w+)"', listed(desk, "road-discuss"))[1]
    write(ada, "road-discuss", reflection="Homes <by> the road, mostly")
    assert "has just changed" in pick(desk, "road-discuss", ada, "show", read=read).text
    assert pick(desk, "road-discuss", ada, "show").status_code == 204
    write(ada, "road-discuss", reflection="Now something rude too")
    wall = desk.view("projector/")["parts"]["step"]
    assert "Homes &lt;by&gt; the road, mostly" in wall
    assert not re.search(f"rude|Ada|{ada.player.seats.get().name}", wall)
    pick(desk, "road-discuss", ben, "hide")
    assert "Something rude" not in listed(desk, "road-discuss")
    pick(desk, "road-discuss", ben, "hide", on=False)
    pick(desk, "road-discuss", ben, "star")
    assert re.search("starred.*Something rude", listed(desk, "road-discuss"), re.S)
    write(ada, "road-discuss", reflection="")
    assert "Take down" in listed(desk, "road-discuss")


def test_three_stand_side_by_side_and_one_leaves_with_its_writer():
    desk, pupils = in_lesson()
    go(desk, "road-write")
    for number, pupil in enumerate(pupils):
        write(pupil, "road-write", claim=f"Claim {number}")
    assert [pick(desk, "road-write", pupil, "show").status_code for pupil in pupils] == [204, 204, 204, 409]
    desk.press(f"people/{pupils[0].player.pk}/remove", on="on")
    deleting.delete_student(pupils[1].player.student)
    assert re.findall(r"Claim \d", on_screen(desk, "projector/")) == ["Claim 2"]
    assert "Claim 1" not in str(list(Answer.objects.values()))
    assert write(pupils[0], "road-write", claim="Again").status_code == 409
    desk.press("steps/road-write/pick", all="on")
    assert "data-pick" not in on_screen(desk, "projector/")


def test_words_that_arrive_after_the_class_has_moved_on_are_kept_and_two_tabs_keep_both_boxes():
    desk, (ada, *_) = in_lesson()
    go(desk, "road-write")
    assert write(ada, "road-discuss", reflection="Slow Wi-Fi").status_code == 200
    write(ada, "road-write", claim="One\r\ntab")
    write(ada, "road-write", evidence="Another", chart="gap")
    assert {part: text for one in ada.player.answers.all() for part, text in one.value.items()} == {
        "reflection": "Slow Wi-Fi",
        "claim": "One\ntab",
        "evidence": "Another",
        "chart": "gap",
    }
    assert "5000" in write(ada, "road-write", claim="x" * 5001).text
    assert write(ada, "road-write", chart="<script>").status_code == 400
    assert "Someone else" in write(ada, "road-write", claim="Not mine", writer="999").text


@pytest.mark.parametrize("key", ALIKE)
def test_students_get_every_chart_and_the_data_without_names_and_methods_only_when_older(key):
    desk, pupils = in_lesson(key, NAMES)
    play(desk, pupils)
    go(desk, of_kind(key, "write").id)
    for level in ("younger", "older"):
        with writing(desk.season.pk) as write:
            write.season.lesson["level"] = level
        assert_evidence(desk, pupils[0], key, level)


def assert_evidence(desk, ada, key, level):
    last = of_kind(key, "write").id
    page, file = work(ada, last).text, work(ada, last, "turtles.csv").content.decode("utf-8-sig")
    assert re.findall(r'data-chart="(\w+)"', page) == list(of_kind(key, "write").charts)
    for name in of_kind(key, "write").charts:
        assert work(ada, last, f"?image={name}").content.startswith(b"\x89PNG")
    assert not [name for name in NAMES if name.split()[1] in page + file]
    teachers = desk.client.get(f"{desk.path}review/downloads/turtles.csv").content.decode("utf-8-sig")
    rows, whole = (list(csv.DictReader(io.StringIO(text))) for text in (file, teachers))
    assert [(row["turtle"], row["eggs"]) for row in rows] == [(row["turtle"], row["eggs"]) for row in whole]
    pages = [page, ada.client.get(f"{ada.path}debrief/").text]
    pages += [desk.client.get(f"{desk.path}review/turtles/").text]
    assert [bool(METHODS.search(text)) for text in pages] == [level == "older"] * 3


def test_a_rehearsal_shows_its_bots_and_says_so():
    desk, _ = in_lesson("predators", ())
    seating.add_computers(desk.season.pk, 6)
    play(desk, [])
    assert "These are bots" in desk.client.get(f"{desk.path}steps/predators-survived/").text
    version = re.search(r'data-version="(\w+)"', desk.client.get(f"{desk.path}steps/predators-look/").text)[1]
    assert "These are bots" in desk.client.get(f"{desk.path}chart-table/?version={version}").text


def test_no_hint_gives_away_what_the_lesson_asks():
    desk, pupils = in_lesson("build")
    go(desk, "build-play")
    assert "Learn to play" not in pupils[0].text
    desk.press("start")
    assert "all four" not in pupils[0].text + on_screen(desk, "projector/")
    desk, pupils = in_lesson("generations")
    go(desk, "generations-play")
    classes.play_leg(desk, pupils)
    shown = desk.client.get(f"{desk.path}results/?projector").text
    assert "data-chart" in shown
    assert "No turtle ever changed" not in shown


def test_the_waiting_question_gets_only_the_tiles_in_reach_of_each_move():
    desk, ada, _ben = class_in_play("Ada Ben", {"road": True, "calls": 4}, start=22)
    land = classes.playing_of(ada)[0].state.land
    reach = dict(one.split("=") for one in ada.marks["reach"].split())
    assert set(reach) == {move.split(":")[1] for move in ada.choices()}
    for at, tiles in reach.items():
        assert tiles.split(".") == [to + land.squares[to] for to in land.reach[at]]
    for _ in range(3):
        desk.next_call()
    assert "reach" not in ada.marks


def test_the_class_shares_a_goal_that_a_loss_does_not_lower():
    desk, *_ = class_in_play("Ada Ben Cem", {"calls": 16, "lives": 1})
    goals = set()
    for _ in range(15):
        goals.add(re.search(r'data-goal="(\d+)"', on_screen(desk, "projector/"))[1])
        desk.next_call()
    assert goals == {"32"}


def test_a_partner_on_a_new_device_is_told_whose_boxes_these_are_and_how_to_bring_the_other():
    desk, [old] = in_lesson(names=["Nora Hale"])
    old.add_partner("Aisha Khan")
    nora, aisha = desk.season.players.all()
    new = Pupil(desk.season)
    new.join("", key=nora.key)
    assert "The answer of Nora Hale Let Aisha Khan write here too" in words(work(new, "road-wonder"))
    assert 'name="name" value="Aisha Khan"' in new.client.get(f"{new.path}partners/").text
    assert "Is this you?" in new.add_partner("Aisha Khan").text
    new.add_partner("", key=aisha.key)
    assert (
        "Pass to" in words(work(new, "road-wonder")),
        "write here too" in words(work(new, "road-wonder")),
    ) == (True, False)
