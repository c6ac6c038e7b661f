"""On one device, and with friends."""

import pytest
from django.test import Client

from classrooms.common.limits import WRONG_CODES
from classrooms.live import pace
from classrooms.models import Player, Season, Seat
from games.race.state import Pawn
from tests.classroom import Pupil, assert_replays
from tests.race.races import (
    class_in_lobby,
    friend_of,
    match_at,
    play_out,
    state_at,
    with_dice,
    without_teacher,
)

pytestmark = [pytest.mark.django_db, pytest.mark.quick]


def test_twelve_share_a_device_with_no_timer_and_play_again():
    device = without_teacher("/race/", pawns=list(Pawn), dice="app")
    assert [player.pawn for player in state_at(device.season).present] == list(Pawn)
    assert len({seat.name for seat in Seat.objects.all()}) == 12
    assert match_at(device.season).deadline is None
    for _ in range(3):
        assert device.send("throw", seat=device.marks["actor"]).status_code == 200
    assert sum(player.throws == 1 for player in state_at(device.season).present) == 3
    pace.end(device.season.pk)
    assert device.press("rematch").status_code == 204
    assert [player.pawn for player in state_at(device.season).present] == list(Pawn)
    assert device.marks["actor"] > 12
    assert_replays(device.season)


@pytest.mark.parametrize("pawns", [[], ["shell"], ["shell", "shell"], ["shell", "boot"]])
def test_a_race_on_one_device_needs_two_pawns(pawns):
    assert "errorlist" in Client().post("/race/", {"pawns": pawns, "dice": "app"}).text
    assert not Season.objects.exists()


def test_nobody_can_join_a_game_on_one_device():
    device = without_teacher("/race/", pawns=["shell", "cork"], dice="typed")
    assert "No game has that code" in Client().post("/race/join/", {"code": device.season.code}).text


def test_friends_join_by_link_or_code_once_each_and_leave_no_name():
    host = without_teacher("/race/friends/")
    link = f"/race/join/{host.season.code}/"
    assert link in host.client.get(host.path).text
    assert Client().get(link).status_code == 200
    assert Player.objects.count() == 1
    friend = friend_of(host)
    assert friend.client.post(link, {"code": host.season.spaced_code.lower()}).url == host.path
    Pupil(host.season, "Ada")
    assert list(Player.objects.values_list("name", flat=True)) == ["", "", ""]
    for _ in range(9):
        friend_of(host)
    assert "room for 12 players" in Client().post(link, {"code": host.season.code}).text
    assert len(state_at(host.season).present) == 12


def test_the_host_alone_starts_pauses_and_removes():
    host = without_teacher("/race/friends/")
    friend, other = friend_of(host), friend_of(host)
    for button in ("host/start", "host/pause", "host/remove"):
        assert "Only the friend who hosts" in friend.press(button, on="on", guest=other.player.pk).text
    host.press("host/start")
    host.press("host/pause", on="on")
    assert "until the host resumes" in friend.text
    host.press("host/pause")
    assert with_dice([host, friend, other]).send("throw").status_code == 200
    host.press("host/remove", guest=other.player.pk, on="on")
    assert "The host has taken you out" in other.text
    assert host.press("host/remove", guest=host.player.pk, on="on").status_code == 404
    host.press("host/remove", guest=other.player.pk)
    assert len(state_at(host.season).present) == 3
    play_out(host.season)
    assert friend.press("rematch").status_code == 204
    assert host.marks["round"] == 1
    friend_of(host)
    assert len(state_at(host.season).present) == 4
    assert_replays(host.season)


def test_a_class_code_leads_to_the_class_and_wrong_codes_are_limited():
    desk, _ = class_in_lobby(0)
    client = Client()
    client.get("/race/")
    assert client.post("/race/join/", {"code": desk.season.code}).url == f"/join/{desk.season.code}/"
    # A minute may turn on the way, and start the count afresh.
    tries = range(2 * WRONG_CODES.per_browser + 1)
    assert any(client.post("/race/join/", {"code": "XXXXXX"}).status_code == 429 for _ in tries)
