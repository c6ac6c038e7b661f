"""Making a seat: its permanent number, its generated name, and its entry in the log."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q

from classrooms.live import sql
from classrooms.live.log import Kind, Ledger
from classrooms.live.rulebooks import rules_of
from classrooms.live.turtle_names import unused_name
from classrooms.live.writing import Writing
from classrooms.models import Player, Season, Seat
from games.contract import GameWithTraits, Json, Phase, Role

TRIES = 20
"""Of one player alone, or of one table."""
_names = sql.prepared(
    lambda season: Seat.objects.filter(match__season=season).values_list("player", "name").order_by()
)


def role_on_arrival(ledger: Ledger, player: Player) -> Role:
    is_late = ledger.status.phase is Phase.PLAY
    return Role.TEACHER if player.is_teacher else Role.LATE if is_late else Role.STUDENT


def deal(
    write: Writing,
    ledger: Ledger,
    role: Role,
    player: Player | None = None,
    name: str = "",
    traits: Json | None = None,
) -> Seat:
    held = _names(write.season_id)
    taken = {other for holder, other in held if not (player and name and holder == player.pk)}
    name = name if name and name not in taken else unused_name(taken)
    return deal_all(write, ledger, [Entrant(role, player, name, traits)])[0]


class Entrant(NamedTuple):
    role: Role
    player: Player | None
    name: str
    traits: Json | None


def deal_all(write: Writing, ledger: Ledger, entrants: Iterable[Entrant]) -> list[Seat]:
    """A whole class at once, under names that the caller has chosen."""
    seats = []
    for role, player, name, traits in entrants:
        write.season.seats_dealt += 1
        number, match = write.season.seats_dealt, ledger.match
        ledger.enter(Kind.JOIN, seat=number, role=role.value, **({"traits": traits} if traits else {}))
        seat = Seat(match=match, number=number, player=player, role=role.value, name=name)
        seat.joined_round, seat.abandoned = match.round, player is not None and not player.browser
        seats.append(seat)
    return Seat.objects.bulk_create(seats)


def kept_traits(season: Season, player: Player) -> Json | None:
    """With the same deck, a student has the turtle that they had, so that it is no further change."""
    if not (season.parent_id and player.student_id):
        return None
    theirs = Q(player__student=player.student_id) | Q(player__partners__student=player.student_id)
    before = Seat.objects.filter(theirs, match__season__play_seed=season.play_seed)
    seat = before.exclude(match__season=season).select_related("match__snapshot").order_by("pk").first()
    if seat and isinstance(game := rules_of(season, seat.match), GameWithTraits):
        return game.traits(game.load(seat.match.snapshot.state), seat.number)
    return None
