"""Races without a teacher: on one device, or with friends."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from classrooms.coursework import seasons
from classrooms.live import tables
from classrooms.live.practice import join_friends, make_room
from classrooms.live.writing import writing
from classrooms.models import Season
from classrooms.race import RACE
from games.contract import Choice, Json
from games.race.settings import MAX_PLAYERS

FRIENDS_SECONDS = 30
"""For a throw. Friends have no bell to beat."""
HOST_GONE_AFTER = timedelta(seconds=30)
"""Long enough to send the link from another app."""


def race_on_one_device(browser: str, pawns: Sequence[str], dice: str) -> Season:
    """It begins at once, with a seat for each pawn."""
    make_room(browser)
    season = _new_race({"dice": dice}, pace=Season.Pace.OWN)
    with writing(season.pk) as write:
        player = season.players.create(browser=browser, is_host=True)
        table = tables.Table(write.new_ledger(table=1, solo=True).match.pk, 1)
        for pawn in pawns:
            tables.sit_down(write, table, player, keep=Choice(f"pawn:{pawn}"))
        tables.begin(write, [table])
    return season


def race_with_friends(browser: str) -> Season:
    make_room(browser)
    season = _new_race({}, call_seconds=FRIENDS_SECONDS)
    join_friends(season, browser, is_host=True)
    return season


def host_is_gone(season: Season) -> bool:
    return not season.players.filter(is_host=True, seen_at__gt=timezone.now() - HOST_GONE_AFTER).exists()


def _new_race(settings: Json, **details: object) -> Season:
    return seasons.create(None, RACE, settings, "", seasons.secret_seed(), table_size=MAX_PLAYERS, **details)
