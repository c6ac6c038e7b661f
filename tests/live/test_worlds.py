"""A match keeps its own plan and rules, and a game brings all that is its own."""

from dataclasses import fields, replace

import pytest

from classrooms.coursework import seasons
from classrooms.coursework.catalogue import listings
from classrooms.data.privacy.exporting import class_files
from classrooms.home_range.forms.settings import SettingsForm
from classrooms.home_range.review import comparison
from classrooms.home_range.review.lab import bots
from classrooms.home_range.review.lab.trials import Version
from classrooms.home_range.review.report import Report
from classrooms.home_range.screens.setting_words import SETTINGS
from classrooms.live import log, reading
from classrooms.live.rulebooks import rulebooks
from classrooms.models import Result, Season
from games.home_range import generator
from games.home_range.settings import Settings
from tests.classroom import Desk, Pupil, assert_replays, new_season, new_teacher
from tests.coin.rules import FirstCoin
from tests.home_range.known import known_season

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql"), pytest.mark.quick]


def coin_season():
    season = seasons.create(new_teacher().classrooms.create(name="8"), "coin", {"flips": 2}, "", "hidden")
    desk, ada = Desk(season), Pupil(season, "Ada")
    desk.press("start")
    assert ada.send(season.first_world.plan["flips"][0]).status_code == 200
    return desk, ada


def test_a_match_keeps_the_rules_that_it_began_under(monkeypatch):
    with monkeypatch.context() as before_the_upgrade:
        before_the_upgrade.setitem(listings(), "coin", replace(listings()["coin"], rules=FirstCoin()))
        old = coin_season()
    reading.forget(old[0].season.pk)
    records = []
    for desk, ada in (old, coin_season()):
        ada.send(desk.season.first_world.plan["flips"][1])
        assert_replays(desk.season)
        records.append(Result.objects.get(match__season=desk.season).record)
    assert [(record["rules_version"], record["scores"]["1"]) for record in records] == [(1, 4), (2, 2)]


def test_rules_from_a_later_release_are_refused_by_name():
    desk, ada = coin_season()
    desk.season.matches.update(rules_version=3)
    reading.forget(desk.season.pk)
    assert "rules that this release lacks" in ada.client.get(ada.path).text


def test_a_third_game_gets_nothing_of_the_other_two():
    desk, ada = coin_season()
    assert "Guess heads or tails." in ada.send("edge").text
    desk.press("end")
    names = {name.split("/")[-1] for name, _content in class_files(desk.season.classroom)}
    assert names == {"students.csv", "gradebook.csv", "season.json", "answers.csv", "records.jsonl"}
    for page in ("paper/", "races/", "review/turtles/", "again/"):
        assert desk.client.get(desk.path + page).status_code == 404
    assert list(rulebooks()) == ["home_range", "race", "coin"]


def test_the_log_the_review_and_the_lab_read_the_stored_world(monkeypatch):
    season = known_season()[0].season
    stored = season.first_world.plan
    Season.objects.update(seed="lost", play_seed="lost")
    monkeypatch.setattr(generator, "generate", None)
    season.refresh_from_db()
    match = season.matches.get()
    assert log.replay(match) == (match.snapshot.state, match.result.record)
    report = Report(season)
    recipe = bots.Recipe.from_json(Version(season, report.settings, 6).recipe.to_json())
    assert list(recipe.terrain.rows) == stored["terrain"]["rows"]
    assert next(bots.tallies(recipe))["turtles"] == 6


def test_compare_knows_a_landscape_by_its_tiles():
    drawn = known_season()[0].season
    same_word = new_season({"calls": 4, "lives": 1}, classroom=drawn.classroom)
    assert drawn.seed == same_word.seed
    assert any("Landscape" in line for line in comparison.differences(*comparison.sides([drawn, same_word])))


def test_changing_the_settings_changes_the_first_world():
    season = new_season()
    settings = Settings.from_json({"lives": 1, "events": ["drought"]}).to_json()
    seasons.change(season.pk, settings, "creek")
    season.refresh_from_db()
    world = season.worlds.get()
    assert (world.settings, world.plan["seed"], season.matches.get().world) == (settings, "creek", world)


def test_every_setting_has_its_description_and_its_place_on_the_form():
    keys = {setting.name for setting in fields(Settings)}
    assert set(SETTINGS) == keys
    assert {field.name for group in SettingsForm().groups().values() for field in group} == keys - {"events"}
