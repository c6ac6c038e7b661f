"""The season form's ready-made tests, and what it says of a change beforehand."""

import re
from dataclasses import replace

import pytest

from classrooms.home_range.forms.experiments import ExperimentForm, placing
from classrooms.home_range.forms.seasons import first_values
from classrooms.home_range.review.lab import bots, forecasts, recipes, runner, trials
from classrooms.home_range.review.lab.forecasts import Forecast
from classrooms.home_range.review.lab.recipes import Rehearsals
from classrooms.models import Season
from classrooms.models.review import Trial
from games.home_range import fair_test, generator
from games.home_range.presets import READY_MADE
from games.home_range.settings import Settings
from tests.classroom import new_season, new_teacher

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("sqlite", "postgresql")]
PARASITES = {"kind": "fair_test", "change": "parasites", "calls": 4}


@pytest.fixture
def teacher(client):
    teacher = new_teacher()
    client.force_login(teacher)
    return teacher


def class_of(teacher, size):
    room = teacher.classrooms.create(name=f"Class of {size}")
    for number in range(size):
        room.students.create(name=f"Student {number}")
    return room.pk


def filled(**values):
    return {key: value for key, value in {**first_values(), **values}.items() if value is not False}


def ask(client, waiting=None, **values):
    awaited = re.search(r'name="awaited" value="(\w+)"', waiting.text)[1] if waiting else ""
    return client.post("/teach/seasons/forecast/", filled(**{**PARASITES, **values}, awaited=awaited))


def test_each_ready_made_test_is_offered_and_sets_up_just_that_test(client, teacher):
    room, page = class_of(teacher, 0), client.get("/teach/seasons/new/").text
    for offer, test in zip(ExperimentForm().ready_made(), READY_MADE.values(), strict=True):
        assert str(offer["words"].about) in page
        client.post("/teach/seasons/new/", filled(**offer["values"], classes=[room]))
        season = Season.objects.latest("pk")
        assert (season.settings, season.sequence) == (test.settings.to_json(), {"change": test.change})


def test_from_asking_to_what_the_bots_found(client, teacher, monkeypatch):
    monkeypatch.setattr(recipes, "REHEARSALS", 6)
    monkeypatch.setattr(runner, "_tallies", lambda recipe: bots.recipe_in(recipe).lines())
    asked = {"classes": [class_of(teacher, size) for size in (0, 9, 12)], "parasite_faces": 5}
    waiting = ask(client, **asked)
    assert "Will a class of 9 see this change?" in waiting.text
    assert ask(client, waiting, **asked).status_code == 204
    runner.work()

    control = Settings(calls=4, lives=2, parasite_faces=5)
    seeds = [f"rehearsal-{number}" for number in range(1, 7)]
    played = [fair_test.played_by_bots(control, {"parasites": True}, s, s, 9, "mixed") for s in seeds]
    fewer = sum(one["changed"] < one["control"] for one in played)
    told = f"With parasites, fewer turtles survived in {fewer} of 6 computer classes of 9."
    assert told in ask(client, waiting, **asked).text

    client.force_login(other := new_teacher())
    assert told in ask(client, classes=[class_of(other, 9)], parasite_faces=5, seed="elsewhere").text
    assert Trial.objects.count() == 1


@pytest.mark.parametrize(
    ("gaps", "verdict", "told"),
    [
        ([-0.2] * 9 + [0.1], "nearly always", "fewer turtles survived in 9 of 10 .* other way in 1"),
        ([0.2] * 8 + [0, -0.1], "usually", "more turtles survived in 8 of 10 .* other way in 1"),
        ([-0.5] * 4 + [0.1] * 6, "can't count", "fewer turtles survived in 4 of 10 .* other way in 6"),
        ([0] * 10, "can't count", "no difference at all"),
    ],
)
def test_a_class_sees_a_change_if_its_gap_goes_the_way_of_all_classes(gaps, verdict, told):
    forecast = Forecast(Rehearsals(Settings(), Settings(parasites=True), 28), gaps)
    assert verdict in forecast.verdict
    assert re.search(told, forecast.sentence)


def test_only_a_fair_test_that_can_be_played_sets_bots_to_work(client, teacher):
    for values in (
        {"kind": "plain"},
        {"kind": "generations"},
        {"change": ""},
        {"change": "underpass"},
        {"change": "two-fewer-lives", "lives": 2},
        {"change": "road", "mode": "build"},
        {"calls": "many"},
        {"classes": [class_of(new_teacher(), 3)]},
    ):
        assert ask(client, **values).text == ""
    assert not Trial.objects.exists()


def test_a_class_without_a_list_counts_as_28_and_a_huge_one_as_50(client, teacher):
    assert "a class of 28 " in ask(client, classes=[class_of(teacher, 0)]).text
    assert "a class of 50 " in ask(client, classes=[class_of(teacher, 51)]).text


def test_culverts_that_were_placed_are_tried_on_their_own_landscape(client, teacher):
    site = generator.generate("meadow").culvert_sites[-1]
    ask(client, change="culverts", culverts=1, seed="meadow", **placing([site], "meadow"))
    test = bots.recipe_in(Trial.objects.get().recipe)
    assert test.terrain.landscape(test.changed).culverts == (site,)


def test_a_form_that_moves_on_leaves_no_work_behind(client, teacher):
    waiting = ask(client, ask(client), change="disease")
    assert Trial.objects.get().recipe["changed"]["disease"]
    ask(client, waiting, kind="plain")
    assert not Trial.objects.exists()


def test_the_queue_and_the_store_are_bounded(client, teacher, monkeypatch):
    monkeypatch.setattr(forecasts, "MOST_WAITING", 1)
    monkeypatch.setattr(forecasts, "MOST_KEPT", 2)
    for calls in (4, 8, 12):
        ask(client, calls=calls)
        waiting = ask(client, calls=40)
        assert Trial.objects.filter(finished=False).count() == 1
        Trial.objects.update(finished=True, decks=[{"gap": 1}])
    assert ask(client, waiting, calls=40).status_code == 204
    assert [trial.recipe["control"]["calls"] for trial in Trial.objects.order_by("pk")] == [12, 40]


def test_bots_that_fail_are_reported_and_run_again_only_when_asked(client, teacher):
    waiting = ask(client)
    Trial.objects.update(finished=True)
    assert "The bots were interrupted." in ask(client, waiting).text
    assert "are trying it out" in ask(client).text
    assert not Trial.objects.get().finished


def test_a_forecast_gives_way_to_a_class_and_takes_none_of_its_places(client, teacher, monkeypatch):
    season, begun = new_season(), []
    version = trials.Version(season, replace(Settings(), calls=4), 10)

    def tallies(recipe):
        begun.append("forecast" if "control" in recipe else "class")
        if len(begun) == 1:
            trials.ask([version], for_teacher=False)
        return [{"gap": 1}] * bots.recipe_in(recipe).decks

    monkeypatch.setattr(runner, "_tallies", tallies)
    monkeypatch.setattr(runner, "REPORT_SECONDS", -1)
    monkeypatch.setattr(trials, "MOST_WAITING", 1)
    ask(client)
    runner.work()
    assert begun == ["forecast", "class", "forecast"]
    assert all(trial.finished and trial.decks for trial in Trial.objects.all())
