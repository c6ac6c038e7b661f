"""Giving out seats: to students, latecomers, hatchlings, computer turtles and those who play alone."""

from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.live import rounds
from classrooms.live.log import Kind, Ledger
from classrooms.live.turtle_names import unused_name
from classrooms.live.writing import Reach, Writing, writing
from classrooms.models import Player, Seat
from classrooms.refusals import Refused
from games.contract import Phase, Role

SEASON_SIZE = 500
"""People and computer turtles together."""
TRIES = 20


def seat_player(write: Writing, player: Player, name: str = "") -> None:
    """In the class's match while there is one, and otherwise in a match of their own."""
    _check_room(write, 0)
    together = write.open_ledgers(solo=False)
    if not together:
        _seat_alone(write, player, name, attempt=1)
        return
    is_late = together[0].status.phase is Phase.PLAY
    role = Role.TEACHER if player.is_teacher else Role.LATE if is_late else Role.STUDENT
    _deal(write, together[0], role, player, name)


def add_computers(season_id: int, count: int) -> None:
    with writing(season_id) as write:
        _check_room(write, count)
        open_to_them = write.open_ledgers(solo=False, phase__in=(Phase.LOBBY, Phase.PLACE))
        if not open_to_them:
            raise Refused(_("Computer turtles can join only before the first call of a live season."))
        for _number in range(count):
            _deal(write, open_to_them[0], Role.COMPUTER)


def remove_computers(season_id: int) -> None:
    with writing(season_id) as write:
        for ledger in write.open_ledgers(solo=False, phase=Phase.LOBBY):
            computers = ledger.match.seats.filter(role=Role.COMPUTER)
            for seat in computers:
                ledger.enter(Kind.LEAVE, seat=seat.number)
            computers.delete()


def hatch(player: Player, after_seat: int) -> None:
    """A hatchling for someone whose turtle is out. Quoting that turtle's seat makes a repeat harmless."""
    with writing(player.season_id, Reach.MATCH) as write:
        if seat := _current_seat(player, after_seat):
            ledger = write.ledger(seat.match_id)
            if ledger.status.phase is not Phase.PLAY or not ledger.game.is_out(ledger.state, seat.number):
                raise Refused(
                    _("A hatchling can start only once your turtle is out, while the class plays on.")
                )
            _deal(write, ledger, Role.HATCHLING, player, seat.name)


def try_again(player: Player, after_seat: int) -> None:
    with writing(player.season_id, Reach.MATCH) as write:
        if seat := _current_seat(player, after_seat):
            season, match = write.season, seat.match
            if not (match.solo and match.is_over and season.more_tries and not season.ended_at):
                raise Refused(_("This season allows no further try."))
            if match.attempt >= TRIES:
                raise Refused(_("A season allows at most %(count)d tries.") % {"count": TRIES})
            _seat_alone(write, player, seat.name, match.attempt + 1)


def mark_present(player: Player) -> None:
    with writing(player.season_id, Reach.MATCH) as write:
        for seat in player.seats.filter(missed__gt=0):
            write.ledger(seat.match_id).match.seats.filter(pk=seat.pk).update(missed=0)


def reseat_lobby(write: Writing) -> None:
    """After new settings, the lobby moves to a fresh match, whose log replays on the new plan."""
    for old in list(write.season.matches.all()):
        ledger = write.new_ledger()
        for seat in old.seats.select_related("player"):
            ledger.enter(Kind.JOIN, seat=seat.number, role=seat.role)
            if seat.player and seat.player.removed:
                ledger.enter(Kind.LEAVE, seat=seat.number)
        old.seats.update(match=ledger.match)
        old.delete()


def _current_seat(player: Player, number: int) -> Seat | None:
    seat = Seat.objects.filter(player=player, player__removed=False).last()
    return seat if seat and seat.number == number else None


def _seat_alone(write: Writing, player: Player, name: str, attempt: int) -> None:
    write.season.started_at = write.season.started_at or timezone.now()
    ledger = write.new_ledger(solo=True, attempt=attempt)
    _deal(write, ledger, Role.TEACHER if player.is_teacher else Role.STUDENT, player, name)
    ledger.enter(Kind.START)
    rounds.opened(write, ledger)


def _deal(write: Writing, ledger: Ledger, role: Role, player: Player | None = None, name: str = "") -> None:
    season = write.season
    season.seats_dealt += 1
    ledger.enter(Kind.JOIN, seat=season.seats_dealt, role=role.value)
    others = Seat.objects.filter(match__season=season)
    taken = set((others.exclude(player=player) if player else others).values_list("name", flat=True))
    ledger.match.seats.create(
        number=season.seats_dealt,
        player=player,
        role=role.value,
        name=name if name and name not in taken else unused_name(taken),
        joined_round=ledger.match.round,
    )


def _check_room(write: Writing, more: int) -> None:
    computers = Seat.objects.filter(match__season=write.season, role=Role.COMPUTER).count()
    if write.season.players.count() + computers + more > SEASON_SIZE:
        raise Refused(_("A season has room for %(count)d turtles, and no more.") % {"count": SEASON_SIZE})
