"""Opening and closing rounds. Each runs under the season's lock, so a round closes once."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from classrooms.live import waiting
from classrooms.live.log import Kind, Ledger
from classrooms.live.writing import Reach, Writing
from classrooms.models import Match, Move, Season
from games.contract import Choice, Phase, Role, Status

READING_SECONDS = 15
"""Added to a round that opens with an event card."""


def chosen_seats(match: Match) -> set[int]:
    moves = Move.objects.filter(match=match, round=match.round).exclude(move="")
    return set(moves.values_list("seat", flat=True))


def closes_by_itself(season: Season, match: Match) -> bool:
    return match.is_running and not season.paused and (season.auto_close or match.solo)


def close_if_ready(write: Writing, ledger: Ledger) -> None:
    match = ledger.match
    if closes_by_itself(write.season, match) and waiting.everyone_chose(
        list(match.seats.all()), ledger.status, chosen_seats(match)
    ):
        close(write, ledger)


def close(write: Writing, ledger: Ledger) -> None:
    match, status = ledger.match, ledger.status
    moves = Move.objects.filter(match=match, round=match.round)
    choices = {
        seat: Choice(move, draft)
        for seat, move, draft in moves.values_list("seat", "move", "draft")
        if seat in status.actors
    }
    for seat in match.seats.filter(role=Role.COMPUTER).values_list("number", flat=True):
        if seat in status.actors:
            choices[seat] = ledger.game.computer_choice(ledger.state, seat)
    _count_misses(match, status, {seat for seat, choice in choices.items() if choice.move})
    ledger.enter(Kind.CLOSE, choices=[[seat, c.move, c.draft] for seat, c in sorted(choices.items())])
    # A latecomer's unfinished work outlives the round.
    moves.filter(move="").exclude(seat__in=status.actors).update(round=match.round)
    if match.solo and match.is_running and not ledger.status.actors:
        ledger.enter(Kind.STOP)
    opened(write, ledger)


def stop(write: Writing, ledger: Ledger) -> None:
    ledger.enter(Kind.STOP)
    opened(write, ledger)


def opened(write: Writing, ledger: Ledger) -> None:
    """What follows any step into a new round or phase."""
    restart_timer(write.season, ledger)
    if ledger.match.is_over and not ledger.match.solo and not write.open_ledgers(solo=False):
        write.season.ended_at = timezone.now()
        write.widen(Reach.ROOM)


def restart_timer(season: Season, ledger: Ledger) -> None:
    seconds = seconds_allowed(season, ledger.match, ledger.status)
    ledger.match.deadline = timezone.now() + timedelta(seconds=seconds) if seconds else None
    ledger.match.overtime = False


def seconds_allowed(season: Season, match: Match, status: Status) -> int:
    """0 when no timer runs."""
    if match.solo or season.paused or not match.is_running:
        return 0
    seconds = season.place_seconds if status.phase is Phase.PLACE else season.call_seconds
    return seconds + READING_SECONDS if seconds and status.has_news else seconds


def _count_misses(match: Match, status: Status, chosen: set[int]) -> None:
    if status.phase is Phase.PLAY:
        match.seats.filter(missed__gt=0, number__in=chosen).update(missed=0)
        match.seats.filter(number__in=status.actors - chosen).update(missed=F("missed") + 1)
