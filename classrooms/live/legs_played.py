"""Which legs a player has had their try at, and which they have yet to play."""

from classrooms.live import log, sequence
from classrooms.live.stage import Stage
from classrooms.models import Entry, Player, Seat


def tries(stage: Stage, player: Player) -> list[Seat]:
    """A seat in the class's match is no try until they have made a choice in it."""
    return [seat for seat in stage.seats_of(player) if _is_solo(stage, seat) or seat.number in _chose(stage)]


def left(stage: Stage, player: Player) -> list[int]:
    """In order. A plain season has one leg."""
    own, legs = tries(stage, player), sequence.of(stage.season)
    played = {_leg(stage, seat) for seat in own}
    unplayed = legs.left_after(played) if legs else [] if played else [1]
    if all(_is_solo(stage, seat) for seat in own) or _goes_on_at_home(stage):
        return unplayed
    # Whoever played with the class has not missed what the class never got to.
    return [leg for leg in unplayed if leg in stage.once("legs in class", lambda: _legs_in_class(stage))]


def last_try(stage: Stage, player: Player) -> Seat | None:
    """Their first seat in the furthest leg that they have played."""
    return max(tries(stage, player), key=lambda seat: (_leg(stage, seat), -seat.number), default=None)


def _goes_on_at_home(stage: Stage) -> bool:
    """Unless the teacher had ended the class's play before."""
    stops = Entry.objects.filter(match__season=stage.season.pk, match__solo=False, kind=log.Kind.STOP)
    return stage.season.self_paced and not stage.this_room("ended early", stops.exists)


def _legs_in_class(stage: Stage) -> set[int]:
    shared = (playing for playing in stage.matches.values() if not playing.match.solo)
    return {stage.world_of(playing).leg for playing in shared if _chose(stage) & playing.seats.keys()}


def _chose(stage: Stage) -> frozenset[int]:
    return stage.once("chose", lambda: log.seats_that_chose(stage.season.pk))


def _is_solo(stage: Stage, seat: Seat) -> bool:
    return stage.matches[seat.match_id].match.solo


def _leg(stage: Stage, seat: Seat) -> int:
    return stage.world_of(stage.matches[seat.match_id]).leg
