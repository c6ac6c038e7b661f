"""The one way to change a season: under its lock, in one transaction, announced after the commit."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import copy
from enum import IntEnum
from functools import cached_property, partial
from typing import Any

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.live import sql
from classrooms.live.announcing import Change, announce
from classrooms.live.log import Ledger
from classrooms.live.reading import hand_over, handed_over, read_season
from classrooms.live.stage import Playing
from classrooms.models import Match, Season
from classrooms.models.seasons import new_stamp

# SQLite's own writers wait by sleeping and retrying. Queueing here hands over at once instead.
_SQLITE_QUEUE = threading.RLock()


class Reach(IntEnum):
    """How much of what pages show a write can change."""

    MOVES = 0
    MATCH = 1
    """Also a new player who takes a seat in it, and changes nobody else."""
    ROOM = 2


class Writing:
    def __init__(self, season_id: int, reach: Reach) -> None:
        self.season_id = season_id
        self.reach = reach
        self.revision, self.stamp = _raise_revision(season_id)
        self.only_for: int | None = None
        """The one player who waits to see this. The others get it with the next count."""
        self._ledgers: dict[int, Ledger] = {}

    @cached_property
    def season(self) -> Season:
        """Changes to it are saved with the rest."""
        self.widen(Reach.MATCH)
        return read_season(self.season_id)

    def widen(self, reach: Reach) -> None:
        self.reach = max(self.reach, reach)

    def ledger(self, match_id: int) -> Ledger:
        if match_id not in self._ledgers:
            if not (found := _match(self.season_id, match_id)):
                raise Match.DoesNotExist
            self._ledgers[match_id] = Ledger.open(self.season, found[0], handed_over())
        return self._ledgers[match_id]

    def ledger_of(self, playing: Playing) -> Ledger:
        """The same without reading it, for a match on the stage that has this write's stamp."""
        if playing.match.pk not in self._ledgers:
            self._ledgers[playing.match.pk] = Ledger(self.season, copy(playing.match), playing.state)
        return self._ledgers[playing.match.pk]

    def new_ledger(self, **details: Any) -> Ledger:
        ledger = Ledger.new(self.season, **details)
        self._ledgers[ledger.match.pk] = ledger
        return ledger

    def open_ledgers(self, **only: object) -> list[Ledger]:
        """The matches that are not over."""
        stored = self.season.matches.filter(**only).exclude(phase="over").values_list("pk", flat=True)
        return self._not_over(stored)

    def shared_ledgers(self) -> list[Ledger]:
        """Those of them that nobody plays alone."""
        return self._not_over(pk for (pk,) in _shared(self.season_id))

    def _not_over(self, match_ids: Iterable[int]) -> list[Ledger]:
        return [ledger for ledger in map(self.ledger, match_ids) if not ledger.match.is_over]

    def save(self) -> None:
        if self.reach is Reach.MOVES:
            return
        for ledger in self._ledgers.values():
            ledger.save()
            hand_over(ledger.match, ledger.state)
        self.season.stamp = new_stamp()
        if self.reach is Reach.ROOM:
            self.season.room_stamp = new_stamp()
        self.season.save()


_match = sql.prepared(lambda season, pk: Match.objects.filter(season=season, pk=pk))
_shared = sql.prepared(
    lambda season: Match.objects.filter(season=season, solo=False).exclude(phase="over").values_list("pk")
)


def _raise_revision(season_id: int) -> tuple[int, int]:
    """The new revision, and the stamp."""
    update = "UPDATE classrooms_season SET revision = revision + 1, touched_at = %s WHERE id = %s"
    if connection.features.can_return_columns_from_insert:
        found = sql.run(f"{update} RETURNING revision, stamp", timezone.now(), season_id)
    else:
        sql.run(update, timezone.now(), season_id)
        found = sql.run("SELECT revision, stamp FROM classrooms_season WHERE id = %s", season_id)
    if not found:
        raise Refused(_("This season no longer exists."))
    [(revision, stamp)] = found
    return revision, stamp


def in_turn() -> AbstractContextManager[object]:
    """Around a transaction, never inside one."""
    return _SQLITE_QUEUE if connection.vendor == "sqlite" else nullcontext()


@contextmanager
def writing(season_id: int, reach: Reach = Reach.ROOM) -> Iterator[Writing]:
    """Raising the revision comes first, as it is also the lock: the season's writers take turns."""
    with in_turn(), transaction.atomic():
        write = Writing(season_id, reach)
        yield write
        write.save()
        change = Change(season_id, write.revision, write.reach > Reach.MOVES, write.only_for)
        transaction.on_commit(partial(announce, change))
