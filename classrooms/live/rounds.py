"""Opening and closing rounds. Each runs under the season's lock, so a round closes once."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from classrooms.live import sql, standing, waiting
from classrooms.live.log import Kind, Ledger
from classrooms.live.writing import Reach, Writing
from classrooms.models import Match, Season
from games.contract import Choice, Phase, Role, Status

READING_SECONDS = 15
"""Added to a round that opens with an event card."""
TURN_SECONDS = 20
"""At a table whose season sets no time. A table always has a timer, or one player could stall it."""
AWAY_SECONDS = 4
"""The turn of someone who is away: just long enough for the table to follow it."""
UNDO_SECONDS = 10
"""A removed turtle that misses a call gets no verdict, so a slip must not close the round at once."""


def chosen_seats(match: Match) -> frozenset[int]:
    return standing.chosen(standing.in_round(match))


def closes_by_itself(season: Season, match: Match) -> bool:
    if season.paused or match.undo_time:
        return False
    return match.is_running and (season.auto_close or match.solo or match.table > 0)


def close_if_ready(write: Writing, ledger: Ledger) -> None:
    if _is_ready(write, ledger):
        close(write, ledger)


def close_after_undo_time(write: Writing, ledger: Ledger) -> None:
    match = ledger.match
    if match.undo_time or (not match.solo and _is_ready(write, ledger)):
        match.deadline, match.undo_time = timezone.now() + timedelta(seconds=UNDO_SECONDS), True


def end_undo_time(write: Writing, ledger: Ledger) -> None:
    if ledger.match.undo_time:
        restart_timer(write.season, ledger)
    close_if_ready(write, ledger)


def _is_ready(write: Writing, ledger: Ledger) -> bool:
    match = ledger.match
    return closes_by_itself(write.season, match) and waiting.everyone_chose(
        list(match.seats.all()), ledger.status, chosen_seats(match)
    )


def close(write: Writing, ledger: Ledger) -> None:
    match, status = ledger.match, ledger.status
    round, made = match.round, standing.in_round(match)
    choices = {seat: Choice(one.move, one.draft) for seat, one in made.items() if seat in status.actors}
    seats = sql.run("SELECT number, role, missed FROM classrooms_seat WHERE match_id = %s", match.pk)
    for seat, role, _missed in seats:
        if role == Role.COMPUTER and seat in status.actors:
            choices[seat] = ledger.game.computer_choice(ledger.state, seat)
    if status.phase is Phase.PLAY:
        chosen = {seat for seat, choice in choices.items() if choice.move}
        back = {seat for seat, _role, missed in seats if missed and seat in chosen}
        _count_misses(match, back, status.actors - chosen)
    ledger.enter(Kind.CLOSE, choices=[[seat, c.move, c.draft] for seat, c in sorted(choices.items())])
    # A latecomer's unfinished work outlives the round.
    if drafts := [seat for seat, one in made.items() if not one.move and seat not in status.actors]:
        match.moves.filter(round=round, seat__in=drafts).update(round=match.round)
    if match.solo and match.is_running and not ledger.status.actors:
        ledger.enter(Kind.STOP)
    opened(write, ledger)


def stop(write: Writing, ledger: Ledger) -> None:
    if not ledger.match.is_over:
        ledger.enter(Kind.STOP)
        opened(write, ledger)


@contextmanager
def turn_may_pass(write: Writing, ledger: Ledger) -> Iterator[None]:
    """Around someone's coming or going, which at a table can open a new round."""
    before = ledger.match.round
    yield
    if ledger.match.round != before:
        opened(write, ledger)


def opened(write: Writing, ledger: Ledger) -> None:
    """What follows any step into a new round or phase."""
    write.only_for = None
    restart_timer(write.season, ledger)
    if ledger.match.is_over and not ledger.match.solo:
        others = write.open_ledgers(solo=False)
        if any(other.status.actors or not other.match.table for other in others):
            return
        # A table that is deserted, or still waits for a second player, keeps no season open.
        for other in others:
            other.enter(Kind.STOP)
        write.season.ended_at = timezone.now()
        write.widen(Reach.ROOM)


def restart_timer(season: Season, ledger: Ledger) -> None:
    seconds = seconds_allowed(season, ledger.match, ledger.status)
    if seconds and ledger.match.table and not waiting.expected(ledger.match.seats.all(), ledger.status):
        seconds = AWAY_SECONDS if ledger.status.actors else 0
    ledger.match.deadline = timezone.now() + timedelta(seconds=seconds) if seconds else None
    ledger.match.overtime = ledger.match.undo_time = ledger.match.lapsed = False


def seconds_allowed(season: Season, match: Match, status: Status) -> int:
    """0 when no timer runs."""
    if match.solo or season.paused or not match.is_running:
        return 0
    seconds = season.place_seconds if status.phase is Phase.PLACE else season.call_seconds
    if match.table:
        seconds = seconds or TURN_SECONDS
    return seconds + READING_SECONDS if seconds and status.has_news else seconds


def _count_misses(match: Match, back: Collection[int], missing: Collection[int]) -> None:
    if back:
        match.seats.filter(number__in=back).update(missed=0)
    if missing:
        match.seats.filter(number__in=missing).update(missed=F("missed") + 1)
