"""Sockets of the real server."""

import json
from contextlib import contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from bench.classroom.pushes import Parts
from classrooms.models import Season
from tests.classroom import Desk, Pupil, class_in_play, new_season

pytestmark = pytest.mark.runs_on("sqlite", "postgresql")


def cookies_of(person):
    return "; ".join(f"{name}={cookie.value}" for name, cookie in person.client.cookies.items())


@contextmanager
def socket(server, path, person=None, **options):
    headers = {"Cookie": cookies_of(person)} if person else {}
    with connect(
        f"ws://127.0.0.1:{server.port}{path}", additional_headers=headers, proxy=None, **options
    ) as open:
        yield open


def next_with(open, key):
    for _ in range(30):
        if key in (message := json.loads(open.recv(15))):
            return message
    raise AssertionError(f"no message had {key}")


def assert_refused(open):
    with pytest.raises(ConnectionClosed) as closed:
        next_with(open, "parts")
    assert closed.value.rcvd.code == 4403


def test_a_socket_gets_the_whole_view_then_heartbeats_then_only_what_changes(server):
    desk, ada = class_in_play("Ada", {"foxes": 1})
    with socket(server, f"/ws/student/{desk.season.code}/", ada) as open:
        first = next_with(open, "parts")
        parts = Parts().after(first)
        assert (dict(parts), first["marks"]) == (ada.view()["parts"], ada.marks)
        assert next_with(open, "beat")["beat"] == first["revision"] == Season.objects.get().revision
        fields = {"seat": 1, "round": 1, "sequence": 1, "move": ada.choices()[0]}
        headers = {"Cookie": cookies_of(ada), "X-CSRFToken": ada.client.cookies["csrftoken"].value}
        answer = httpx.post(f"{server.url}{ada.path}move/", data=fields, headers=headers, trust_env=False)
        push = next_with(open, "parts")
    assert (push["revision"], push["marks"]["round"]) == (answer.json()["revision"], 2)
    assert "Call 2 of 16" in parts.after(push)["task"]
    assert "The fox" in parts.after(push)["wander"]
    assert "land" not in push["parts"] | push["facts"]


def test_a_change_that_nobody_announced_still_arrives(server):
    desk = Desk(new_season())
    with socket(server, f"/ws/dashboard/{desk.season.code}/", desk) as open:
        parts = Parts().after(next_with(open, "parts"))
        Pupil(desk.season, "Ada")
        assert "Ada" in parts.after(next_with(open, "parts"))["people"]


def test_a_socket_is_only_for_those_who_may_open_its_page(server):
    desk, ada = class_in_play("Ada")
    other_desk, other_pupil = class_in_play("Ben")
    outsiders = {"student": [desk], "dashboard": [ada], "projector": [ada]}
    for audience, people in outsiders.items():
        for person in [None, other_desk, other_pupil, *people]:
            with socket(server, f"/ws/{audience}/{desk.season.code}/", person) as open:
                assert_refused(open)


def test_a_page_of_another_site_gets_no_socket(server):
    desk = Desk(new_season())
    with socket(server, f"/ws/dashboard/{desk.season.code}/", desk, origin="http://other.test") as open:
        assert_refused(open)


def test_a_socket_closes_when_its_device_stops_being_that_player(server):
    season = new_season()
    ada, newer = Pupil(season, "Ada"), Pupil(season)
    player = ada.player
    with socket(server, f"/ws/student/{season.code}/", ada) as open:
        next_with(open, "parts")
        newer.join("Ada", claims="on")
        Desk(season).press(f"claims/{player.claims.get().pk}", on="on")
        assert_refused(open)
