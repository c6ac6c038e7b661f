"""The teacher's hand on a season: start, next call, pause and end."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.live import policies, rounds
from classrooms.live.writing import Reach, Writing, writing
from classrooms.models import Match, Player
from classrooms.models.coursework import Answer


def start(season_id: int) -> None:
    """A second press finds no lobby, and does nothing."""
    with writing(season_id) as write:
        policies.of_season(write.season).start(write)


def next_call(season_id: int, match_id: int, round: int) -> None:
    """Closes the round that the teacher was looking at. If it has closed already, all is well."""
    with writing(season_id, Reach.MATCH) as write:
        for ledger in write.open_ledgers(solo=False, pk=match_id, round=round):
            if not ledger.match.is_running:
                raise Refused(_("The season has not started yet."))
            if write.season.paused:
                raise Refused(_("The game is paused. Resume it first."))
            if not any(one.match.seats.exists() for one in rounds.closing_with(write, ledger)):
                raise Refused(_("Nobody has joined yet. Wait for a student, or add a computer turtle."))
            rounds.close(write, ledger)


def set_paused(season_id: int, paused: bool) -> None:
    with writing(season_id) as write:
        pause(write, paused)


def pause(write: Writing, paused: bool) -> None:
    if write.season.paused != paused and not write.season.ended_at:
        write.season.paused = paused
        _go_on_afresh(write)


def set_timing(season_id: int, auto_close: bool, place_seconds: int, call_seconds: int) -> None:
    with writing(season_id) as write:
        season = write.season
        season.auto_close, season.place_seconds, season.call_seconds = auto_close, place_seconds, call_seconds
        _go_on_afresh(write)


def set_homework(season_id: int, closes_at: datetime | None, more_tries: bool) -> None:
    with writing(season_id) as write:
        if not write.season.self_paced or write.season.ended_at:
            raise Refused(_("Only a self-paced season that is still open has a closing date."))
        write.season.closes_at, write.season.more_tries = closes_at, more_tries


def reopen(season_id: int, closes_at: datetime | None) -> None:
    """Homework that has closed. Whoever had not finished goes on from where they were."""
    with writing(season_id) as write:
        season = write.season
        if not season.self_paced or season.table_size:
            raise Refused(_("Only a self-paced season can be reopened."))
        if not season.ended_at:
            return
        season.overdue |= season.closed_on_time
        season.closes_at = closes_at
        for match in take_back_end(write):
            if season.overdue and match.attempt == 1:
                season.players.filter(Q(seats__match=match) | Q(keeper__seats__match=match)).update(late=True)


def mark_late(player: Player) -> None:
    with writing(player.season_id):
        Player.objects.filter(pk=player.pk).update(late=True)


def take_back_end(write: Writing) -> list[Match]:
    """Of homework. Gives the matches that go on."""
    write.season.ended_at = None
    played = write.season.matches.filter(solo=True, seats__player__isnull=False).distinct()
    return [match for match in played if write.ledger(match.pk).take_back_stop()]


def end(season_id: int) -> None:
    """Those still in play get no verdict, and all that has happened so far is kept."""
    with writing(season_id) as write:
        end_now(write)


def end_now(write: Writing) -> None:
    season = write.season
    # An absentee who catches up on a live season is no part of the lesson that ends here.
    for ledger in write.open_ledgers(solo=season.self_paced):
        rounds.stop(write, ledger)
    answers = Answer.objects.filter(prompt__season=season, player__is_teacher=False).exclude(value={})
    if season.furthest_step or (season.step and answers.exists()):
        # A class that did a lesson without playing has had it all the same, so absentees can catch up.
        season.started_at = season.started_at or timezone.now()
    season.ended_at, season.paused = season.ended_at or timezone.now(), False


def _go_on_afresh(write: Writing) -> None:
    for ledger in write.shared_ledgers():
        rounds.restart_timers(write, ledger)
        rounds.close_if_ready(write, ledger)
