"""How each turtle's season went, read from the stored records."""

from dataclasses import dataclass

from classrooms.models import Result, Season, Seat
from games.contract import Json
from games.home_range.turtle import End, turtle_id


@dataclass(frozen=True)
class Outcome:
    seat: Seat
    end: End
    calls_survived: int
    eggs: int

    @property
    def scored(self) -> bool:
        return self.seat.role == "student" and self.seat.match.attempt == 1


def outcomes(season: Season) -> list[Outcome]:
    """One for each seat of each finished match."""
    records = dict(Result.objects.filter(match__season=season).values_list("match", "record"))
    seats = Seat.objects.filter(match__in=records).select_related("player", "match")
    return [_outcome(seat, records[seat.match_id]) for seat in seats]


def _outcome(seat: Seat, record: Json) -> Outcome:
    id = turtle_id(seat.number)
    rounds = [round for round in record["rounds"] if id in round["turtles"]]
    if not rounds:
        return Outcome(seat, End.LEFT if seat.player and seat.player.removed else End.STOPPED, 0, 0)
    survived = sum(
        any(move["turtle"] == id for move in round["moves"])
        and round["turtles"][id]["end"] in (None, End.SURVIVED)
        for round in rounds
    )
    last = rounds[-1]["turtles"][id]
    return Outcome(seat, End(last["end"]), survived, last["eggs"])
