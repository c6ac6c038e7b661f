"""A season's finished races, read from their stored records."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import TYPE_CHECKING

from classrooms.live import company
from classrooms.models import Match, Result, Season, Seat
from classrooms.roster import students
from games.contract import Json
from games.race.board import HAZARDS, Story

if TYPE_CHECKING:
    from games.race.odds import Expected


@dataclass(frozen=True)
class Racer:
    """One seat in one race."""

    facts: Json
    """Its entry in the record."""
    name: str
    student: str
    """Blank once they have been deleted."""


@dataclass(frozen=True)
class Race:
    number: int
    """From 1, over the season. It is also the record's line in `records.jsonl`."""
    match: Match
    record: Json
    racers: dict[int, Racer]
    """Without stand-ins, which no figure holds."""

    @cached_property
    def turns(self) -> list[Json]:
        return [turn for turn in self.record["turns"] if turn["seat"] in self.racers]

    @property
    def winner(self) -> Racer | None:
        return self.racers.get(self.record["winner"])

    @property
    def players(self) -> int:
        """Those who were at the table when it ended. Someone who was moved counts at their new one."""
        return len(self.racers) - self.leavers

    @property
    def leavers(self) -> int:
        return sum(racer.facts["left"] for racer in self.racers.values())

    @cached_property
    def order(self) -> list[int]:
        """The seats that threw for who begins, the one who began first."""
        seats = [throw["seat"] for throw in self.record["opening"][0]]
        first = seats.index(self.record["beginner"])
        return seats[first:] + seats[:first]

    @cached_property
    def is_whole(self) -> bool:
        """Played to the beach, with every turn in its order. Only then do a whole game's odds hold."""
        in_order = all(turn["seat"] == seat for turn, seat in zip(self.turns, cycle(self.order)))
        return self.winner is not None and in_order and self.match.table > 0

    @cached_property
    def expected(self) -> "Expected | None":
        from games.race.odds import expected

        return expected(len(self.order)) if self.is_whole else None

    @property
    def throws(self) -> int:
        return sum(turn["dice"] is not None for turn in self.turns)

    def strikes(self, seat: int | None = None) -> dict[Story, int]:
        """On that seat, or on the whole table."""
        struck = Counter(turn["hazard"] for turn in self.turns if seat in (None, turn["seat"]))
        return {hazard: struck[hazard] for hazard in HAZARDS.values()}


def finished_races(season: Season) -> list[Race]:
    """A table that was ended before its opening throw held no race."""
    results = Result.objects.filter(match__season=season).select_related("match").order_by("match")
    seats = Seat.objects.filter(match__season=season)
    teams = students.by_team(season.players.select_related("student"))
    names = {seat.number: (seat.name, teams.get(seat.player_id or 0, "")) for seat in seats}
    return [
        Race(
            number,
            result.match,
            result.record,
            {
                one["seat"]: Racer(one, *names.get(one["seat"], ("", "")))
                for one in result.record["seats"]
                if one["seat"] < company.FIRST
            },
        )
        for number, result in enumerate((result for result in results if result.record["opening"]), 1)
    ]
