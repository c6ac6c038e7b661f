"""A game outlives a closed tab, its host's too, and counts each player once."""

import re

import pytest
from django.test import Client

from classrooms.live import pace, tables
from tests.classroom import class_in_play
from tests.home_range.known import rows_of, table_after
from tests.race.races import (
    class_in_race,
    friend_of,
    goes_quiet,
    match_at,
    play_out,
    run_out,
    with_dice,
    without_teacher,
)

pytestmark = [pytest.mark.django_db, pytest.mark.quick]


def offered(client, page):
    return re.findall(r'href="(/play/\w+/)"', client.get(page).text)


@pytest.mark.parametrize("page", ["/", "/race/"])
def test_a_device_is_offered_its_own_unfinished_games(page):
    device = without_teacher("/race/", pawns=["shell", "cork"], dice="app")
    friend = friend_of(without_teacher("/race/friends/"))
    _desk, (in_class, _other) = class_in_race(2)
    assert offered(device.client, page) == [device.path]
    assert offered(friend.client, page) == [friend.path]
    assert offered(in_class.client, page) == offered(Client(), page) == []
    pace.end(device.season.pk)
    assert offered(device.client, page) == []


def test_friends_start_and_finish_a_race_whose_host_has_gone():
    host = without_teacher("/race/friends/")
    friend = friend_of(host)
    assert "Start without them" in friend.text
    goes_quiet(host, 0)
    assert "are gone for half a minute" in friend.press("host/start").text
    goes_quiet(host, 31)
    assert friend.press("host/start").status_code == 204
    for _ in range(2000):
        if not match_at(host.season).is_running:
            break
        friend.send("throw") if "actor" in friend.marks else run_out()
    assert friend.marks["phase"] == "over"


def test_a_guest_may_only_go_on_with_a_race_that_its_host_left_paused():
    host = without_teacher("/race/friends/")
    friend, removed = friend_of(host), friend_of(host)
    host.press("host/start")
    host.press("host/remove", guest=removed.player.pk, on="on")
    host.press("host/pause", on="on")
    goes_quiet(host, 31)
    assert "Go on without them" in friend.text
    assert removed.press("host/pause").status_code == 409
    assert friend.press("host/pause").status_code == 204
    assert friend.press("host/pause", on="on").status_code == 409
    assert friend.press("host/remove", guest=removed.player.pk).status_code == 409
    assert with_dice([host, friend]).send("throw").status_code == 200


def test_a_student_can_not_start_a_class_race_although_it_has_no_host():
    _desk, (ada, _ben) = class_in_race(2)
    assert ada.press("host/start").status_code == ada.press("host/pause").status_code == 409


def test_a_player_who_was_moved_away_counts_only_at_their_new_table():
    desk, pupils = class_in_race(6, 3)
    play_out(desk.season, 1, turns=3)
    tables.move(pupils[0].player, 2)
    pace.end(desk.season.pk)
    page = table_after(desk.client.get(f"{desk.path}races/").text, 'id="winners"')
    assert [row[2] for row in page] == ["2 and 1 who left", "4"]
    rows = rows_of(desk.client.get(f"{desk.path}races/downloads/races.csv").content)
    assert [row["players"] for row in rows] == ["2", "4"]


def test_a_practice_season_is_offered_without_the_word_of_its_classs_landscape():
    desk, ada = class_in_play("Ada", {"calls": 4}, seed="landseed")
    desk.finish()
    ada.press("practise")
    assert len(offered(ada.client, "/")) == 1
    assert "landseed" not in ada.client.get("/").text
