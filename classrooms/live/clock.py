"""Acting on stored times. Any worker may, with no page open; the season's lock lets only one."""

from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from classrooms.live import closing, pace, policies, rounds, waiting
from classrooms.live.log import Ledger
from classrooms.live.writing import Reach, Writing, writing
from classrooms.models import Match, Season
from games.contract import Phase

OUTAGE = timedelta(seconds=5)
"""A deadline missed by more than this passed while the server was down or asleep, or the clock jumped."""


def tick() -> None:
    now = timezone.now()
    for season_id, match_id in _ids(Match.objects.filter(deadline__lte=now)):
        with writing(season_id, Reach.MATCH) as write:
            for ledger in write.open_ledgers(pk=match_id, deadline__lte=now):
                _time_is_up(write, ledger)
    _undo_jump(now)
    for season_id in list(
        Season.objects.filter(closes_at__lte=now, ended_at=None).values_list("pk", flat=True)
    ):
        with writing(season_id) as write:
            if write.season.closes_at and write.season.closes_at <= now:
                pace.end_now(write)


def restart_timers() -> None:
    """After the server has been down, everyone gets their whole time again."""
    for season_id, match_id in _ids(Match.objects.filter(deadline__isnull=False)):
        with writing(season_id, Reach.MATCH) as write:
            _restart(write, write.ledger(match_id))


def _undo_jump(now: datetime) -> None:
    """If the clock was put back, no timer outlasts its time, and no homework is closed before its date."""
    times = "deadline", "phase", "season__place_seconds", "season__call_seconds"
    later = Match.objects.filter(deadline__gt=now + OUTAGE).values_list("season", "pk", *times)
    for season_id, match_id, deadline, phase, place, call in list(later):
        allowed = (place if phase == Phase.PLACE else call) or closing.TURN_SECONDS
        longest = timedelta(seconds=allowed + rounds.READING_SECONDS) + OUTAGE
        if deadline and deadline > now + longest:
            with writing(season_id, Reach.MATCH) as write:
                for ledger in write.open_ledgers(pk=match_id, deadline__gt=timezone.now() + longest):
                    group = rounds.closing_with(write, ledger)
                    most = max(rounds.seconds_allowed(write.season, one.match, one.status) for one in group)
                    if deadline > timezone.now() + timedelta(seconds=most) + OUTAGE:
                        _restart(write, ledger)
    # Only homework that the clock closed in a jump. A clock that is far behind its making reopens nothing.
    closed_early = Season.objects.filter(
        closes_at__gt=now, ended_at__gt=F("closes_at") + OUTAGE, created_at__lte=now
    )
    for season_id in list(closed_early.values_list("pk", flat=True)):
        with writing(season_id) as write:
            if write.season.closed_on_time:
                pace.take_back_end(write)


def _restart(write: Writing, ledger: Ledger) -> None:
    if ledger.match.undo_time:
        rounds.close_after_undo_time(write, ledger)
    else:
        rounds.restart_timers(write, ledger)


def _ids(matches: QuerySet[Match]) -> list[tuple[int, int]]:
    return list(matches.values_list("season", "pk"))


def _time_is_up(write: Writing, ledger: Ledger) -> None:
    match, now, group = ledger.match, timezone.now(), rounds.closing_with(write, ledger)
    seats, status, chosen = rounds.taking_part(group)
    if match.undo_time:
        rounds.end_undo_time(write, ledger)
    elif (match.deadline and now - match.deadline > OUTAGE) or not seats:
        rounds.restart_timers(write, ledger)
    elif not match.overtime and any(
        seat.player and seat.player.extra_time for seat in waiting.awaited(seats, status, chosen)
    ):
        deadline = now + timedelta(seconds=rounds.seconds_allowed(write.season, match, status))
        for one in group:
            one.match.deadline, one.match.overtime = deadline, True
    else:
        policies.of(match).time_is_up(write, ledger, seats, chosen)
