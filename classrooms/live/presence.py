"""Whose pages are open. It changes no game's state, so it takes no lock and no revision."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from classrooms.models import Match, Player
from classrooms.models.play import MISSES_UNTIL_AWAY
from games.contract import Phase

NOTED_EVERY = timedelta(seconds=3)
OFFLINE_AFTER = timedelta(seconds=10)


def note_seen(player_ids: Collection[int]) -> None:
    now = timezone.now()
    due = Player.objects.filter(pk__in=player_ids, seen_at__lt=now - NOTED_EVERY)
    # Reading first spares most polls a write.
    if table_sizes := set(due.values_list("season__table_size", flat=True)):
        due.update(seen_at=now)
        if any(table_sizes):
            _wake_tables(player_ids)


def offline_players(season_id: int) -> set[int]:
    silent = Player.objects.filter(season=season_id, seen_at__lt=timezone.now() - OFFLINE_AFTER)
    return set(silent.values_list("pk", flat=True))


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
