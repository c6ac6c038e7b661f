"""Whose pages are open. It decides nothing in a game, so it takes no lock and no revision."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from classrooms.models import Player

NOTED_EVERY = timedelta(seconds=3)
OFFLINE_AFTER = timedelta(seconds=10)


def note_seen(player_ids: Collection[int]) -> None:
    now = timezone.now()
    due = Player.objects.filter(pk__in=player_ids, seen_at__lt=now - NOTED_EVERY)
    # Reading first spares most polls a write.
    if due.exists():
        due.update(seen_at=now)


def offline_players(season_id: int) -> set[int]:
    silent = Player.objects.filter(season=season_id, seen_at__lt=timezone.now() - OFFLINE_AFTER)
    return set(silent.values_list("pk", flat=True))
