"""Opening and closing rounds. Each runs under the season's lock, so a round closes once."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from classrooms.live import closing, sql, standing, waiting
from classrooms.live.log import Kind, Ledger
from classrooms.live.rulebooks import rulebook_of
from classrooms.live.writing import Writing
from classrooms.models import Match, Season, Seat
from games.contract import Choice, Phase, Role, Status

READING_SECONDS = 15
"""Added to a round that opens with an event card."""
UNDO_SECONDS = 10
"""A removed turtle that misses a call gets no verdict, so a slip must not close the round at once."""


def chosen_seats(match: Match) -> frozenset[int]:
    return standing.chosen(standing.in_round(match))


def closes_by_itself(season: Season, match: Match) -> bool:
    if season.paused or match.undo_time:
        return False
    return match.is_running and closing.of(match).closes_by_itself(season)


def close_if_ready(write: Writing, ledger: Ledger) -> None:
    if _is_ready(write, ledger):
        close(write, ledger)


def close_after_undo_time(write: Writing, ledger: Ledger) -> None:
    if ledger.match.undo_time or (closing.of(ledger.match).is_led and _is_ready(write, ledger)):
        deadline = timezone.now() + timedelta(seconds=UNDO_SECONDS)
        for one in closing_with(write, ledger):
            one.match.deadline, one.match.undo_time = deadline, True


def end_undo_time(write: Writing, ledger: Ledger) -> None:
    if ledger.match.undo_time:
        restart_timers(write, ledger)
    close_if_ready(write, ledger)


def closing_with(write: Writing, ledger: Ledger) -> list[Ledger]:
    return closing.of(ledger.match).closing_with(write, ledger)


def taking_part(group: list[Ledger]) -> tuple[list[Seat], Status, frozenset[int]]:
    """The seats of matches that close together, their round, and who has chosen in it."""
    seats = Seat.objects.filter(match__in=[one.match.pk for one in group]).select_related("player")
    chosen = frozenset(seat for one in group for seat in chosen_seats(one.match))
    return list(seats), waiting.joint([one.status for one in group]), chosen


def _is_ready(write: Writing, ledger: Ledger) -> bool:
    return closes_by_itself(write.season, ledger.match) and waiting.everyone_chose(
        *taking_part(closing_with(write, ledger))
    )


def close(write: Writing, ledger: Ledger) -> None:
    """Its round, and that of each match that closes with it, so that no world sees a card first."""
    group = closing_with(write, ledger)
    for one in group:
        people = _resolve(one)
        # Stand-ins play on when their player is out, as their eggs hatch too.
        while one.match.solo and one.status.actors and people.isdisjoint(one.status.actors):
            _resolve(one)
    closing.of(ledger.match).has_closed(write, group)
    opened(write, ledger)


def go_on_alone(write: Writing, ledger: Ledger, seats: Collection[int]) -> None:
    """A match that has just been split off the class's. Its player may have chosen already, or be out."""
    if all(ledger.game.is_out(ledger.state, seat) for seat in seats):
        close(write, ledger)
    else:
        close_if_ready(write, ledger)


def _resolve(ledger: Ledger) -> set[int]:
    """Returns the seats that people hold. The computer plays all others."""
    match, status = ledger.match, ledger.status
    round, made = match.round, standing.in_round(match)
    choices = {seat: Choice(one.move, one.draft) for seat, one in made.items() if seat in status.actors}
    seats = sql.run("SELECT number, role, missed FROM classrooms_seat WHERE match_id = %s", match.pk)
    people = {seat for seat, role, _missed in seats if role != Role.COMPUTER}
    for seat in status.actors - people:
        choices[seat] = ledger.game.computer_choice(ledger.state, seat)
    if status.phase is Phase.PLAY:
        chosen = {seat for seat, choice in choices.items() if choice.move}
        back = {seat for seat, _role, missed in seats if missed and seat in chosen}
        _count_misses(match, back, status.actors - chosen)
    ledger.enter(Kind.CLOSE, choices=[[seat, c.move, c.draft] for seat, c in sorted(choices.items())])
    # A latecomer's unfinished work outlives the round.
    if drafts := [seat for seat, one in made.items() if not one.move and seat not in status.actors]:
        match.moves.filter(round=round, seat__in=drafts).update(round=match.round)
    match.deadline = None
    return people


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
    if write.season.lesson and rulebook_of(write.season).has_turns:
        _let_computers_throw(ledger)
    restart_timers(write, ledger)
    if ledger.match.is_over:
        closing.of(ledger.match).is_over(write, ledger)


def _let_computers_throw(ledger: Ledger) -> None:
    """At once, until it is a person's turn."""
    people = set(ledger.match.seats.exclude(role=Role.COMPUTER).values_list("number", flat=True))
    while ledger.status.actors and people.isdisjoint(ledger.status.actors):
        _resolve(ledger)


def restart_timers(write: Writing, ledger: Ledger) -> None:
    """Matches that close together share the latest of their deadlines."""
    group = closing_with(write, ledger)
    for one in group:
        restart_timer(write.season, one)
    latest = max((one.match.deadline for one in group if one.match.deadline), default=None)
    for one in group:
        one.match.deadline = latest


def restart_timer(season: Season, ledger: Ledger) -> None:
    match = ledger.match
    allowed = seconds_allowed(season, match, ledger.status)
    seconds = allowed and closing.of(match).seconds_now(ledger, allowed)
    match.deadline = timezone.now() + timedelta(seconds=seconds) if seconds else None
    match.overtime = match.undo_time = match.lapsed = False


def seconds_allowed(season: Season, match: Match, status: Status) -> int:
    """0 when no timer runs."""
    if season.paused or not match.is_running:
        return 0
    seconds = closing.of(match).seconds(season, status)
    return seconds + READING_SECONDS if seconds and status.has_news else seconds


def _count_misses(match: Match, back: Collection[int], missing: Collection[int]) -> None:
    if back:
        match.seats.filter(number__in=back).update(missed=0)
    if missing:
        match.seats.filter(number__in=missing).update(missed=F("missed") + 1)
