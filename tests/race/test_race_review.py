"""The review of a class's races, its exports, and the routes of the other game."""

import csv
import io
import json

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from classrooms.data.privacy.deleting import delete_student
from classrooms.data.privacy.exporting import class_files, student_files
from classrooms.models import Result
from games.race.board import Story
from games.race.odds import expected, seat_odds, strike_chances
from tests.classroom import Pupil, class_in_play
from tests.race.races import SHORT_RACES, class_in_lobby, class_in_race, play_out, with_dice

pytestmark = [pytest.mark.django_db, pytest.mark.quick]


@pytest.fixture
def played():
    desk, pupils = class_in_race(4, play_seed=SHORT_RACES)
    with_dice(pupils[:2]).send("throw")
    for table in (1, 2):
        play_out(desk.season, table)
    return desk, pupils


def file(desk, name):
    return desk.client.get(f"{desk.path}races/downloads/{name}").content


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_review_sets_what_happened_beside_the_exact_expectation(played):
    desk, _ = played
    page = desk.client.get(f"{desk.path}review/", follow=True)
    assert "Ben" not in page.text
    assert "Ben" in desk.client.get(f"{desk.path}races/?names=real").text
    assert f"{expected(2).turns:.1f}" in page.text
    hazards, wins = page.context["comparisons"]
    assert hazards.tallies["Net (31)"] == pytest.approx((1, 2 * expected(2).strikes[Story.NET]))
    assert wins.tallies["Player 1"] == pytest.approx((1, 2 * seat_odds(2)[0]))
    assert desk.client.get(f"{desk.path}races/charts/hazards.png?download").content.startswith(b"\x89PNG")
    assert desk.client.get(f"{desk.path}races/charts/throws.png").status_code == 404


def test_the_exports_agree_with_the_records_and_keep_names_as_text(played):
    desk, (ada, *_) = played
    desk.press(f"people/{ada.player.pk}/edit", name="=Zoë")
    players, turns = rows(file(desk, "players.csv")), rows(file(desk, "turns.csv"))
    records = [json.loads(line) for line in file(desk, "records.jsonl").splitlines()]
    assert records == [result.record for result in Result.objects.order_by("match")]
    outcomes = [(row["student"], row["outcome"]) for row in players]
    assert outcomes == [("'=Zoë", "lost"), ("Ben", "won"), ("Cem", "won"), ("Dov", "lost")]
    assert [int(row["square"]) for row in turns] == [t["square"] for r in records for t in r["turns"]]
    assert sum(int(row["missed"]) for row in turns) == sum(int(row["missed_turns"]) for row in players) == 2
    assert sum(int(row["automatic_throws"]) for row in players) == 18
    assert [(row["turns"], row["net"]) for row in rows(file(desk, "races.csv"))] == [("13", "1"), ("8", "0")]
    book = load_workbook(io.BytesIO(file(desk, "workbook.xlsx")))
    assert (book["players"]["D2"].value, book["turns"].max_row) == ("=Zoë", 22)
    assert b"Ben" not in file(desk, "players.csv?names=none") + file(desk, "turns.csv?names=none")


def test_a_race_that_was_cut_short_is_judged_throw_by_throw():
    desk, _ = class_in_race(2, play_seed=SHORT_RACES)
    play_out(desk.season, turns=6)
    desk.press("end")
    [comparison] = desk.client.get(f"{desk.path}races/").context["comparisons"]
    origins = [int(row["from"]) for row in rows(file(desk, "turns.csv")) if row["die_1"]]
    assert comparison.name == "throws"
    assert comparison.tallies["Litter (19)"].expected == pytest.approx(
        sum(strike_chances(square)[Story.LITTER] for square in origins)
    )
    # From 12 only the six sevens reach 19: a two rides the turtle on 14 to 16, and a six from 18 to 24.
    assert strike_chances(12)[Story.LITTER] == 6 / 36


def test_a_race_in_which_someone_lost_turns_has_no_whole_game_odds():
    desk, (ada, *_) = class_in_race(3, 3)
    desk.press(f"people/{ada.player.pk}/remove", on="on")
    play_out(desk.season, turns=4)
    desk.press(f"people/{ada.player.pk}/remove")
    play_out(desk.season)
    [race] = rows(file(desk, "races.csv"))
    assert (bool(race["winner"]), race["whole"], race["expected_turns"]) == (True, "0", "")


def test_a_season_ended_in_its_lobby_has_an_empty_review():
    desk, (ada,) = class_in_lobby(1)
    desk.press("end")
    assert "No table has finished" in desk.client.get(f"{desk.path}races/").text
    assert rows(file(desk, "players.csv")) == []
    assert "ended before anyone" in ada.text


def test_the_race_is_in_the_gradebook_and_the_copies_of_data(played):
    desk, (ada, ben, *_) = played
    files = {name.split("/")[-1]: content for name, content in class_files(desk.season.classroom)}
    assert files["gradebook.csv"].count(b"took_part") == 1, "the app threw for the other three"
    assert len(rows(files["turns.csv"])) == 21
    own = dict(student_files(ada.player.student))
    for name in ("players.csv", "turns.csv"):
        assert {row["student"] for row in rows(own[f"{desk.season.code}/{name}"])} == {"Ada"}
    delete_student(ben.player.student)
    assert [row["student"] for row in rows(file(desk, "players.csv"))] == ["Ada", "", "Cem", "Dov"]
    assert "wins!" in ada.text


@pytest.mark.parametrize("finished", [False, True])
def test_routes_of_home_range_turn_a_race_away(finished):
    desk, (ada, _ben) = class_in_race(2, play_seed=SHORT_RACES)
    if finished:
        play_out(desk.season)
    fields = {"seat": ada.marks["seat"], "rerun": 1, "count": 3}
    asked = [
        (ada.client.get, "play-rules play-map last-design debrief lab"),
        (ada.client.post, "hatch try-again follow another-deck lab"),
        (desk.client.get, "edit-season again season-paper results review-turtles"),
        (desk.client.get, "review-lab review-compare review-downloads"),
        (desk.client.post, "edit-season again homework computers"),
    ]
    for ask, names in asked:
        for name in names.split():
            assert ask(reverse(name, args=[desk.season.code]), fields).status_code in (404, 409), name


def test_routes_of_the_race_turn_home_range_away():
    desk, ada = class_in_play("Ada")
    for page in ("races/", "races/charts/hazards.png", "races/downloads/players.csv"):
        assert desk.client.get(desk.path + page).status_code == 404
    for button in ("rematch", "host/start", "host/pause"):
        assert ada.press(button).status_code == 409
    assert desk.press("start", again="on").status_code == 409
    assert desk.press(f"people/{ada.player.pk}/edit", name="Ada", table=0).status_code == 409


def test_a_teacher_who_plays_along_sits_at_a_table():
    desk, _ = class_in_lobby(1)
    Pupil(desk.season, "Teacher", desk.client)
    desk.press("start")
    desk.press("end")
    assert [row["role"] for row in rows(file(desk, "players.csv"))] == ["student", "teacher"]
