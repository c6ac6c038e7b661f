import html
import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import fields
from datetime import timedelta

import pytest
from django.utils import timezone

from classrooms.common.numbers import percent
from classrooms.home_range.review.lab import bots, runner, trials
from classrooms.home_range.review.lab.bots import Recipe
from classrooms.home_range.review.lab.changes import changes_to
from classrooms.models.review import Trial
from games.home_range import simulate
from games.home_range.plan import make_plan
from games.home_range.presets import PRESETS
from games.home_range.settings import Settings
from tests.home_range.known import SCRIPTS, known_season, own_page, plain, review, table_after
from turtlesite import settings as site_settings

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql")]
TWO = {name: SCRIPTS[name] for name in ("Zoë", "Fay")}
HUNTED = Settings(calls=8, lives=1, foxes=4, badgers=4)


def ask(desk, change):
    return desk.press("review/lab", change=change)


def poll(client, answer):
    return client.get(html.unescape(re.search(r'hx-get="([^"]+)"', answer.text)[1]))


def test_an_experiment_from_asking_to_its_result(monkeypatch):
    # Here, since a process of the lowest priority waits long on a busy machine.
    monkeypatch.setattr(runner, "_tallies", lambda recipe: bots.tallies(Recipe.from_json(recipe)))
    desk, pupils = known_season()
    asked = ask(desk, "more-lives")
    assert 'value="0"' in poll(desk.client, asked).text
    assert pupils["Fay"].press("lab", change="more-lives").status_code == 200
    assert Trial.objects.count() == 2, "all who ask the same share one run"

    runner.work()
    page = poll(desk.client, asked).text
    survivors = [sum(deck.get("survived", 0) for deck in t.decks) for t in Trial.objects.order_by("pk")]
    shares = [percent(count / 1002) for count in survivors]
    assert f"More bots survived: {shares[1]} instead of {shares[0]}. That is more than chance." in page
    assert "1002 bots played each version, in classes of 6, over 167 decks." in page
    assert [cell.split()[0] for cell in table_after(page, "data-finding")[0][1:3]] == shares
    assert shares[1] in own_page(pupils["Fay"], "lab/?change=more-lives").text
    assert "Bots are computer players, not students or real turtles." in plain(review(desk, "compare/").text)


@pytest.mark.parametrize("size", [1, 2, 7, 30, 50])
def test_at_least_a_thousand_bots_play_on_enough_decks(size):
    recipe = Recipe("s", Settings(), size)
    assert 1000 <= recipe.decks * recipe.classes_per_deck * size < 1050
    assert recipe.decks >= 20


def test_bots_play_by_the_same_rules_as_a_class():
    turtles = simulate.play(make_plan(HUNTED, "meadow", "lab-0"), 30, "careful").turtles.values()
    assert next(bots.tallies(Recipe("meadow", HUNTED, 30))) == {
        "turtles": 30,
        "eggs": sum(turtle.eggs for turtle in turtles),
        **Counter(turtle.end for turtle in turtles),
    }


@pytest.mark.parametrize("size", [1, 3])
def test_small_classes_that_share_a_deck_never_shield_each_other(size):
    recipe = Recipe("meadow", HUNTED, size)
    for deck, tally in zip(range(4), bots.tallies(recipe), strict=False):
        plan = make_plan(HUNTED, "meadow", f"lab-{deck}")
        firsts = range(1, tally["turtles"] + 1, size)
        apart = Counter(t.end for first in firsts for t in bots.play(plan, range(first, first + size)))
        assert {end: tally[end] for end in apart} == apart


@pytest.mark.parametrize("lesson", PRESETS)
def test_each_change_is_a_legal_change_of_one_thing(lesson):
    now = PRESETS[lesson]
    changes = changes_to(now)
    assert {"drought", "no-drought"} & set(changes)
    for change in changes.values():
        assert Settings.from_json(change.settings.to_json()) == change.settings
        changed = {f.name for f in fields(now) if getattr(now, f.name) != getattr(change.settings, f.name)}
        # A road comes with its culverts, and goes with its underpass.
        assert len(changed) == 1 or changed in ({"road", "culverts"}, {"road", "events"})


def test_the_bots_have_a_process_of_the_lowest_priority_that_ends_with_the_server(settings):
    settings.BOTS_NICENESS = site_settings.BOTS_NICENESS
    with runner.start_bots() as process:
        process.stdin.write('{"seed": "s", "settings": {"calls": 16}, "class_size": 10}')
        process.stdin.close()
        assert '"turtles": 10' in process.stdout.readline()
        if sys.platform != "win32":
            assert os.getpriority(os.PRIO_PROCESS, process.pid) >= 19
        process.stdout.close()
        assert process.wait(120) == 1


@pytest.fixture
def played(monkeypatch):
    """The recipes that were run, by bots that all survive at once."""
    recipes = []

    def tallies(recipe):
        recipes.append(recipe)
        return [{"turtles": 10, "eggs": 0, "survived": 10}] * Recipe.from_json(recipe).decks

    monkeypatch.setattr(runner, "_tallies", tallies)
    return recipes


def test_a_teacher_goes_before_students_who_asked_earlier(played):
    desk, pupils = known_season(scripts=TWO)
    for change in ("badger", "fox"):
        pupils["Fay"].press("lab", change=change)
    ask(desk, "fox")
    runner.work()
    assert [(r["settings"]["foxes"], r["settings"]["badgers"]) for r in played] == [(0, 0), (1, 0), (0, 1)]
    assert "made no difference" in review(desk, "lab/?change=fox").text


def test_a_trial_is_left_to_its_worker_until_that_falls_silent(played):
    desk, _pupils = known_season(scripts=TWO)
    asked = ask(desk, "fox")
    first = Trial.objects.filter(pk=Trial.objects.earliest("pk").pk)
    first.update(heard_at=timezone.now(), percent=50)
    runner.work()
    assert len(played) == 1
    assert 'value="75"' in poll(desk.client, asked).text
    first.update(heard_at=timezone.now() - runner.SILENCE - timedelta(seconds=1))
    runner.work()
    assert "data-finding" in poll(desk.client, asked).text


def test_a_waiting_class_polls_seldom_and_cheaply(django_assert_max_num_queries):
    desk, pupils = known_season(scripts=TWO)
    asked = pupils["Fay"].press("lab", change="fox")
    assert "every 700ms" in asked.text
    Trial.objects.create(season=desk.season, key="another", recipe={}, heard_at=timezone.now())
    with django_assert_max_num_queries(2):
        bar = poll(pupils["Fay"].client, asked).text
    assert "every 3000ms" in bar
    assert "Waiting for other experiments" in bar


def test_bots_that_fail_are_reported_and_can_be_asked_again(monkeypatch):
    def broken():
        command = [sys.executable, "-c", "input()"]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    desk, _pupils = known_season(scripts=TWO)
    monkeypatch.setattr(runner, "start_bots", broken)
    asked = ask(desk, "fox")
    runner.work()
    assert "The bots were interrupted." in poll(desk.client, asked).text
    assert "<progress" in ask(desk, "fox").text


def test_the_lab_refuses_what_it_does_not_offer_and_has_limits(monkeypatch):
    desk, pupils = known_season(scripts=TWO)
    assert [ask(desk, change).status_code for change in ("", "no-road", "x" * 999)] == [400] * 3
    monkeypatch.setattr(trials, "MOST_WAITING", 2)
    assert [pupils["Fay"].press("lab", change=c).status_code for c in ("fox", "badger")] == [200, 429]
    assert ask(desk, "badger").status_code == 200
