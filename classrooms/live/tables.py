"""Tables, for a game that is played in turn: who sits where, and keeping them even with nobody alone."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from math import ceil
from typing import Any, cast

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.live import rounds
from classrooms.live.dealing import deal, role_on_arrival
from classrooms.live.log import Kind, Ledger
from classrooms.live.writing import Writing, writing
from classrooms.models import Player, Season, Seat
from games.contract import Choice, IllegalMove, Phase, Role, TableGame

FEWEST, MOST = 2, 6
"""At a table in a class. Without a teacher there is one table, as large as the game allows."""
USUAL = 4
NEW_TABLE = 0
SITTING = Q(moved_on=False) & (Q(player__removed=False) | Q(role=Role.COMPUTER))


@dataclass(eq=False)
class Table:
    match_id: int
    number: int
    seats: list[Seat] = field(default_factory=list)
    """Of those who sit there now."""

    @property
    def size(self) -> int:
        return len(self.seats)


def table_count(players: int, size: int) -> int:
    """As few as hold everyone at that size, except that an odd one out makes a pair a three."""
    return max(1, min(ceil(players / size), players // FEWEST))


def open_tables(season: Season) -> list[Table]:
    matches = season.matches.filter(table__gt=0).exclude(phase=Phase.OVER).order_by("table")
    tables = {pk: Table(pk, number) for pk, number in matches.values_list("pk", "table")}
    for seat in Seat.objects.filter(SITTING, match__in=tables).select_related("player"):
        tables[seat.match_id].seats.append(seat)
    return list(tables.values())


def seat(write: Writing, player: Player | None, name: str = "") -> None:
    """At the table with the fewest. A latecomer who finds every table full waits at a new one.

    Without a player, it seats a computer.
    """
    season, tables = write.season, open_tables(write.season)
    if season.ended_at:
        raise Refused(_("This game is over, and it can't be played alone. You can join its rematch."))
    if season.classroom_id is None:
        sit_down(write, tables[0], player, name)
    elif season.started_at:
        table = _with_room(write, tables, MOST)
        sit_down(write, table, player, name)
        _begin_if_waiting(write, table)
    elif season.seated_by_hand:
        sit_down(write, _with_room(write, tables, season.table_size), player, name)
    else:
        if table_count(sum(table.size for table in tables) + 1, season.table_size) > len(tables):
            tables.append(_new_table(write))
        sit_down(write, min(tables, key=_size), player, name)
        level(write, tables)


def start(write: Writing) -> None:
    if not (write.season.started_at or write.season.ended_at):
        begin(write, open_tables(write.season))


def begin(write: Writing, tables: list[Table]) -> None:
    """Starts tables that are in their lobbies. The game refuses if there is only one player in all."""
    for lone in tables:
        others = [table for table in tables if table.seats and table is not lone]
        if lone.size == 1 and others:
            fewest = min(others, key=_size)
            source, target = (lone, fewest) if fewest.size < MOST else (fewest, lone)
            _change_table(write, source.seats[-1], source, target)
    kept = [table for table in tables if table.seats] or tables[:1]
    _clear_away(write, [table for table in tables if table not in kept], kept[0])
    write.season.started_at = write.season.started_at or timezone.now()
    # All start before any is opened: a table of computers is over at once, and would end the season.
    ledgers = [write.ledger(table.match_id) for table in kept]
    for ledger in ledgers:
        ledger.enter(Kind.START)
    for ledger in ledgers:
        rounds.opened(write, ledger)


def move(player: Player, number: int) -> None:
    """By the teacher's hand. Someone who changes table during play begins again at the new one."""
    with writing(player.season_id) as write:
        season, tables = write.season, open_tables(write.season)
        if not season.table_size:
            raise Refused(_("This season is not played at tables."))
        old = player.team_seats.filter(moved_on=False, player__removed=False).select_related("match").last()
        if old is None or season.ended_at:
            raise Refused(_("Only someone who is in a game that is still open can change table."))
        source = next((t for t in tables if t.match_id == old.match_id), Table(old.match_id, 0))
        target = next((table for table in tables if table.number == number), None)
        if target is source or (number == NEW_TABLE and source.size == 1):
            return
        if number != NEW_TABLE and target is None:
            raise Refused(_("Table %(number)d is no longer playing. Choose another.") % {"number": number})
        if target and target.size >= MOST:
            raise Refused(_("A table seats at most %(limit)d players.") % {"limit": MOST})
        target = target or _new_table(write)
        season.seated_by_hand = True
        _change_table(write, old, source, target)
        if season.started_at:
            _begin_if_waiting(write, target)
        if source in tables and not source.seats:
            _give_up(write, source, target)


def configure(season_id: int, table_size: int, call_seconds: int, more_tries: bool, even_out: bool) -> None:
    """The size counts until the start. A new size evens the tables out, whoever was moved by hand."""
    with writing(season_id) as write:
        season = write.season
        if not season.table_size:
            raise Refused(_("This season is not played at tables."))
        season.call_seconds, season.more_tries = call_seconds, more_tries
        if season.started_at or season.ended_at:
            for ledger in write.open_ledgers():
                rounds.restart_timer(season, ledger)
        elif even_out or table_size != season.table_size:
            season.table_size, season.seated_by_hand = table_size, False
            level(write, open_tables(season))


def set_removed(write: Writing, player: Player, removed: bool) -> None:
    """An undo gives the same seat back, unless its table has filled up or gone on without them."""
    season, held = write.season, player.seats.select_related("match").last()
    if held is None or season.ended_at or (held.match.is_over and not held.moved_on):
        return
    sitting = held.match.seats.filter(SITTING).count()
    if not removed and (held.moved_on or sitting > max(MOST, season.table_size)):
        player.seats.update(moved_on=True)
        seat(write, player, held.name)
    elif not held.moved_on:
        ledger = write.ledger(held.match_id)
        with rounds.turn_may_pass(write, ledger):
            ledger.enter(Kind.LEAVE if removed else Kind.COME_BACK, seat=held.number)
        if season.started_at:
            _begin_if_waiting(write, next(t for t in open_tables(season) if t.match_id == held.match_id))
        elif season.classroom_id and not season.seated_by_hand:
            level(write, open_tables(season))


def sit_down(
    write: Writing, table: Table, player: Player | None, name: str = "", keep: Choice | None = None
) -> None:
    ledger = write.ledger(table.match_id)
    role = role_on_arrival(ledger, player) if player else Role.COMPUTER
    with rounds.turn_may_pass(write, ledger):
        table.seats.append(deal(write, ledger, role, player, name))
    _take_along(ledger, table.seats[-1], keep)


def keepsake(write: Writing, seat: Seat) -> Choice:
    ledger = write.ledger(seat.match_id)
    return cast(TableGame[Any], ledger.game).keepsake(ledger.state, seat.number)


def _size(table: Table) -> int:
    return table.size


def _with_room(write: Writing, tables: list[Table], most: int) -> Table:
    return min((t for t in tables if 0 < t.size < most), key=_size, default=None) or _new_table(write)


def _new_table(write: Writing) -> Table:
    used = set(write.season.matches.values_list("table", flat=True))
    number = next(number for number in count(1) if number not in used)
    return Table(write.new_ledger(table=number).match.pk, number)


def level(write: Writing, tables: list[Table]) -> None:
    """With as few changes as it takes, and the latest to arrive are the first to change."""
    wanted = table_count(sum(table.size for table in tables), write.season.table_size)
    kept = tables[:wanted] + [_new_table(write) for _missing in range(wanted - len(tables))]
    for spare in tables[wanted:]:
        while spare.seats:
            _change_table(write, spare.seats[-1], spare, min(kept, key=_size))
    _clear_away(write, tables[wanted:], kept[0])
    while (fullest := max(kept, key=_size)).size > (emptiest := min(kept, key=_size)).size + 1:
        _change_table(write, fullest.seats[-1], fullest, emptiest)


def _change_table(write: Writing, seat: Seat, source: Table, target: Table) -> None:
    old, new, keep = write.ledger(source.match_id), write.ledger(target.match_id), keepsake(write, seat)
    source.seats = [other for other in source.seats if other.pk != seat.pk]
    if not old.match.is_over:
        with rounds.turn_may_pass(write, old):
            old.enter(Kind.LEAVE, seat=seat.number)
    if old.match.phase == new.match.phase == Phase.LOBBY:
        # The same seat, so that a choice which is on its way still counts.
        seat.match = new.match
        seat.save()
        new.enter(Kind.JOIN, seat=seat.number, role=seat.role)
        target.seats.append(seat)
        _take_along(new, seat, keep)
    elif seat.player:
        Seat.objects.filter(pk=seat.pk).update(moved_on=True)
        sit_down(write, target, seat.player, seat.name, keep)


def _take_along(ledger: Ledger, seat: Seat, keep: Choice | None) -> None:
    # Someone at the new table may have it already. Then the seat keeps what the game dealt it.
    with suppress(IllegalMove):
        if keep:
            ledger.enter(Kind.ACT, seat=seat.number, move=keep.move, draft=keep.draft, sequence=0)


def _give_up(write: Writing, table: Table, other: Table) -> None:
    ledger = write.ledger(table.match_id)
    if ledger.match.is_running:
        rounds.stop(write, ledger)
    else:
        _clear_away(write, [table], other)


def _clear_away(write: Writing, empty: list[Table], other: Table) -> None:
    """Pages find a player by their seat, so the seats of those who were removed must outlive the table."""
    for table in empty:
        Seat.objects.filter(match=table.match_id).update(match=other.match_id, moved_on=True)
        write.ledger(table.match_id).discard()


def _begin_if_waiting(write: Writing, table: Table) -> None:
    ledger = write.ledger(table.match_id)
    if ledger.match.phase == Phase.LOBBY and table.size >= FEWEST:
        ledger.enter(Kind.START)
        rounds.opened(write, ledger)
