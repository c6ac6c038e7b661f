"""Whose pages are open. It changes no game's state, so it takes no lock and no revision."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from classrooms.live import sql
from classrooms.live.writing import in_turn
from classrooms.models import Match
from games.contract import MISSES_UNTIL_AWAY, Phase

NOTED_EVERY = timedelta(seconds=3)
OFFLINE_AFTER = timedelta(seconds=10)


def note_seen(player_ids: Collection[int]) -> None:
    """They and their partners."""
    now = timezone.now()
    # A time in the future is from before the clock was put back.
    ids = sql.among(player_ids)
    due = f"(classrooms_player.id IN {ids} OR keeper_id IN {ids}) AND seen_at NOT BETWEEN %s AND %s"
    lately = now - NOTED_EVERY, now + NOTED_EVERY
    # Reading first spares most polls a write.
    [(table_size,)] = sql.run(
        "SELECT MAX(table_size) FROM classrooms_player"
        f" JOIN classrooms_season s ON s.id = season_id WHERE {due}",
        *lately,
    )
    if table_size is None:
        return
    # Outside the queue it could wait for SQLite in vain, while a hall joins or types.
    with in_turn():
        sql.run(f"UPDATE classrooms_player SET seen_at = %s WHERE {due}", now, *lately)
        if table_size:
            _wake_tables(player_ids)


def offline_players(season_id: int) -> set[int]:
    silent = "SELECT id FROM classrooms_player WHERE season_id = %s AND seen_at NOT BETWEEN %s AND %s"
    now = timezone.now()
    return {pk for (pk,) in sql.run(silent, season_id, now - OFFLINE_AFTER, now + OFFLINE_AFTER)}


def _wake_tables(player_ids: Collection[int]) -> None:
    """A table with nobody at it has no deadline. Given one that is long past, the clock starts it afresh."""
    asleep = Match.objects.filter(table__gt=0, solo=False, phase=Phase.PLAY, deadline=None)
    attended = asleep.filter(
        season__paused=False,
        seats__player__in=player_ids,
        seats__player__removed=False,
        seats__moved_on=False,
        seats__missed__lt=MISSES_UNTIL_AWAY,
    )
    # One at a time: holding several rows could deadlock with a writer that saves them in another order.
    for pk in set(attended.values_list("pk", flat=True)):
        asleep.filter(pk=pk).update(deadline=timezone.now() - timedelta(minutes=1))
