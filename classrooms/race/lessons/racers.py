"""A class's turtles as rows: what plastic did to each, beside what its throws could expect."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from classrooms.common.grouping import by_key
from classrooms.live.stage import Playing, Stage
from classrooms.models import Seat
from classrooms.race.review.figures import Tally, strikes_in
from classrooms.roster import tries
from games.contract import Json, Role
from games.race.board import HAZARDS


class Racer(NamedTuple):
    """One turtle over all its races. It holds no real name."""

    name: str
    seats: tuple[int, ...]
    throws: int
    strikes: tuple[Tally, ...]
    """In the order of the board."""
    class_number: int = 1

    @classmethod
    def from_json(cls, cells: list[Any]) -> "Racer":
        name, seats, throws, strikes, class_number = cells
        return cls(name, tuple(seats), throws, tuple(Tally(*one) for one in strikes), class_number)


class Sample(NamedTuple):
    racers: tuple[Racer, ...]
    """Those who count."""
    bots: bool = False
    aside: tuple[Racer, ...] = ()
    """Absentees and the like, who are told only of their own."""


def sample_of(stage: Stage) -> Sample:
    return stage.once("racers", lambda: _read(stage))


def summed(racers: Iterable[Racer]) -> list[Tally]:
    """For each hazard."""
    own = [racer.strikes for racer in racers]
    return [total(strikes[place] for strikes in own) for place in range(len(HAZARDS))]


def total(tallies: Iterable[Tally]) -> Tally:
    listed = list(tallies)
    return Tally(sum(one.seen for one in listed), sum(one.expected for one in listed))


def _read(stage: Stage) -> Sample:
    """A throw's chances hold however its race ends, so a table that is cut short counts too."""
    repeats = tries.repeated_teams(stage.players.values())
    groups: dict[str, dict[object, list[tuple[Seat, list[Json]]]]] = defaultdict(lambda: defaultdict(list))
    for playing in stage.matches.values():
        # Homework joins when it is finished, or the chart would change under those who read it.
        if playing.match.is_over or not playing.match.solo:
            throws = playing.once("throws", partial(_throws, playing))
            for seat in playing.seats.values():
                if seat.number in throws:
                    group = _group(stage, playing, seat, repeats)
                    groups[group][seat.player_id or seat.name].append((seat, throws[seat.number]))
    students, bots, aside = (tuple(map(_racer, groups[name].values())) for name in ("class", "bots", "aside"))
    return Sample(students or bots, bool(bots and not students), aside)


def _throws(playing: Playing) -> dict[int, list[Json]]:
    throws = (turn for outcome in playing.outcomes() for turn in outcome["turns"] if turn["dice"])
    return by_key((turn["seat"], {"from": turn["from"], "hazard": turn["hazard"]}) for turn in throws)


def _group(stage: Stage, playing: Playing, seat: Seat, repeats: frozenset[int]) -> str:
    if seat.role == Role.COMPUTER:
        return "bots"
    if not stage.season.classroom_id:
        # A teacher who tries the lesson out is all its class.
        return "class"
    player = stage.players.get(seat.player_id or 0)
    is_out = (
        seat.left_out or seat.role == Role.TEACHER or seat.player_id in repeats or (player and player.removed)
    )
    return "aside" if is_out or (playing.match.solo and not stage.season.self_paced) else "class"


def _racer(races: list[tuple[Seat, list[Json]]]) -> Racer:
    throws = [turn for _seat, own in races for turn in own]
    seats = tuple(seat.number for seat, _own in races)
    return Racer(races[-1][0].name, seats, len(throws), tuple(strikes_in(throws).values()))
