"""Making a seat: its permanent number, its generated name, and its entry in the log."""

from classrooms.live.log import Kind, Ledger
from classrooms.live.turtle_names import unused_name
from classrooms.live.writing import Writing
from classrooms.models import Player, Seat
from games.contract import Phase, Role

TRIES = 20
"""Of one player alone, or of one table."""


def role_on_arrival(ledger: Ledger, player: Player) -> Role:
    is_late = ledger.status.phase is Phase.PLAY
    return Role.TEACHER if player.is_teacher else Role.LATE if is_late else Role.STUDENT


def deal(write: Writing, ledger: Ledger, role: Role, player: Player | None = None, name: str = "") -> Seat:
    season = write.season
    season.seats_dealt += 1
    ledger.enter(Kind.JOIN, seat=season.seats_dealt, role=role.value)
    held = Seat.objects.filter(match__season=season).values_list("player", "name")
    taken = {other for holder, other in held if not (player and name and holder == player.pk)}
    return ledger.match.seats.create(
        number=season.seats_dealt,
        player=player,
        role=role.value,
        name=name if name and name not in taken else unused_name(taken),
        joined_round=ledger.match.round,
        abandoned=player is not None and not player.browser,
    )
