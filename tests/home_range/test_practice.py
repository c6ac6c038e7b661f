import re
from datetime import timedelta
from html import unescape

import pytest
from django.test import Client
from django.utils import timezone

from classrooms.home_range.screens.tutorial import LESSONS
from classrooms.live import practice
from classrooms.models import Season
from games.home_range.settings import Settings
from games.home_range.simulate import simulate
from tests.classroom import Pupil, class_in_play, new_season, state_of

pytestmark = pytest.mark.django_db


def begin(word, client=None, **changes):
    client = client or Client()
    client.get("/practice/")
    values = {**Settings().to_json(), **changes, "seed": word}
    return client, client.post(
        "/practice/", {key: value for key, value in values.items() if value is not False}
    )


def practising(word, client=None, **changes):
    client, answer = begin(word, client, **changes)
    return Pupil(Season.objects.get(code=answer.url.split("/")[2]), client=client)


def test_a_word_gives_the_season_that_simulate_plays_whatever_its_case():
    plan = state_of(practising(" Meadow ", foxes=1).season).plan
    record = simulate(Settings(foxes=1), "meadow", "meadow", 1, "random")
    assert (list(plan.deck), plan.landscape.to_json()) == (record["calls"], record["landscape"])


def test_the_link_shares_the_word_and_the_settings():
    ada = practising("été & co", road=True, events=["drought"])
    link = unescape(re.search(r'id="share" readonly value="([^"]+)"', ada.client.get(ada.path).text)[1])
    initial = Client().get(link).context["form"].initial
    assert initial == {**ada.season.settings, "seed": "été & co"}


@pytest.mark.parametrize("damaged", ["{", "[]", '{"calls": 5}', "[" * 3000])
def test_a_damaged_link_says_so(client, damaged):
    assert "settings are damaged" in client.get("/practice/", {"settings": damaged}).text


def test_a_class_code_leads_to_joining_and_a_practice_code_leads_nowhere():
    season = new_season()
    assert begin(season.spaced_code.lower())[1].url == f"/join/{season.code}/"
    assert Season.objects.count() == 1
    assert "No season has that code" in Pupil(practising("creek").season).join("Eve").text


def test_the_landscape_can_be_practised_only_afterwards_with_another_deck_and_no_seed_shown():
    desk, ada = class_in_play("Ada", seed="landseed")
    assert ada.press("practise").status_code == 409
    desk.finish()
    path = ada.press("practise")["HX-Redirect"]
    again = Season.objects.get(classroom=None)
    assert state_of(again).land == state_of(desk.season).land
    assert again.play_seed not in (desk.season.play_seed, "landseed")
    assert "landseed" not in ada.client.get(path).text


def test_practice_games_expire_and_class_seasons_do_not():
    kept = [new_season()]
    practising("old")
    Season.objects.update(touched_at=timezone.now() - practice.KEPT_FOR - timedelta(minutes=1))
    kept.append(practising("new").season)
    practice.expire()
    assert set(Season.objects.all()) == set(kept)


def test_their_number_is_bounded_but_a_game_in_play_never_gives_way(monkeypatch):
    monkeypatch.setattr(practice, "MOST_PER_BROWSER", 2)
    monkeypatch.setattr(practice, "MOST_GAMES", 3)
    client = Client()
    for _ in range(4):
        practising("creek", client)
    assert Season.objects.count() == 2
    practising("creek")
    assert begin("creek")[1].status_code == 429
    Season.objects.update(touched_at=timezone.now() - timedelta(hours=1))
    practising("creek")


def test_the_rules_page_shows_only_the_rules_that_are_on():
    def headings(**changes):
        ada = practising("creek", **changes)
        return set(re.findall(r"</svg> ([\w ]+)</h3>", ada.client.get(f"{ada.path}rules/").text))

    always = {"Your goal", "Settling", "Moving", "Eggs"}
    assert headings() == always
    assert headings(road=True, foxes=1) == always | {"Roads", "Predators"}
    assert headings(mode="build", parasites=True, disease=True) == always - {"Settling"} | {
        "Your home range",
        "Parasites",
        "Sickness",
    }
    assert headings(events=["new_road", "outbreak"]) == always | {"Events"}


def test_each_step_of_the_tutorial_can_show_what_it_teaches(client):
    told = []
    for step in range(1, len(LESSONS) + 1):
        offered = re.findall(r'data-try="([^"]+)"', client.get("/tutorial/", {"step": step}).text)
        told.append([client.get("/tutorial/", {"step": step, "move": move}).text for move in offered])
    for pages, words in zip(
        told, ["A fine home", "walked to", "laid 4 eggs", "lost a life", "fox attacked"], strict=True
    ):
        assert any(words in page for page in pages)
    assert not all("fox attacked" in page for page in told[-1])
    assert not Season.objects.exists()
