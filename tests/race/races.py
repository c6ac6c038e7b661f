"""Races for tests. Players go through the real views."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from classrooms.coursework import seasons
from classrooms.live import clock, pace, tables
from classrooms.live.rulebooks import rulebooks
from classrooms.models import Match, Season
from classrooms.race import RACE
from tests.classroom import Desk, Pupil, new_teacher

NAMES = "Ada Ben Cem Dov Eli Fay Gus Hal Ida Jo Kim Lou Max Ned".split()  # noqa: SIM905
SHORT_RACES = "dice-4831"
"""Table 1 opens with a tie, meets the net and is won by seat 2 in 13 turns. Seat 3 wins table 2 in 8."""


def new_race(table_size=2, *, classroom=None, play_seed="hidden-dice", **details):
    classroom = classroom or new_teacher().classrooms.create(name="Year 8")
    details = {"table_size": table_size, "more_tries": True, **details}
    return seasons.create(classroom, RACE, {}, "", play_seed, **details)


def class_in_lobby(count, table_size=2, **details):
    season = new_race(table_size, **details)
    return Desk(season), [Pupil(season, name) for name in NAMES[:count]]


def class_in_race(count, table_size=2, **details):
    desk, pupils = class_in_lobby(count, table_size, **details)
    assert desk.press("start").status_code == 204
    return desk, pupils


def without_teacher(path, **fields):
    """The browser that starts a game at this address."""
    client = Client()
    client.get("/race/")
    code = client.post(path, fields).url.split("/")[2]
    return Pupil(Season.objects.get(code=code), client=client)


def friend_of(host):
    friend = Pupil(host.season)
    assert friend.client.post("/race/join/", {"code": host.season.code}).url == host.path
    return friend


def goes_quiet(host, seconds):
    host.season.players.filter(is_host=True).update(seen_at=timezone.now() - timedelta(seconds=seconds))


def seating(season):
    """The names at each open table."""
    return {t.number: [seat.player.name for seat in t.seats] for t in tables.open_tables(season) if t.seats}


def match_at(season, table=1):
    return Match.objects.filter(season=season, table=table).last()


def state_at(season, table=1):
    return rulebooks()[RACE].rules.load(match_at(season, table).snapshot.state)


def with_dice(pupils):
    return next(pupil for pupil in pupils if "actor" in pupil.marks)


def play_out(season, table=1, turns=10_000):
    """The app throws for everyone."""
    for _ in range(turns):
        if not (match := match_at(season, table)).is_running:
            break
        pace.next_call(season.pk, match.pk, match.round)


def run_out():
    Match.objects.exclude(deadline=None).update(deadline=timezone.now() - timedelta(seconds=1))
    clock.tick()
