"""Whom a round waits for."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from classrooms.live.stage import Playing
from classrooms.models import Seat
from games.contract import Role, Status


def joint(statuses: Sequence[Status]) -> Status:
    """The one round of matches that are in step."""
    if len(statuses) == 1:
        return statuses[0]
    actors = frozenset(seat for status in statuses for seat in status.actors)
    return replace(statuses[0], actors=actors, has_news=any(status.has_news for status in statuses))


def all_of(group: Sequence[Playing]) -> tuple[list[Seat], Status]:
    seats = [seat for playing in group for seat in playing.seats.values()]
    return seats, joint([playing.status for playing in group])


def people_to_act(seats: Iterable[Seat], status: Status) -> list[Seat]:
    return [seat for seat in seats if seat.number in status.actors and seat.role != Role.COMPUTER]


def expected(seats: Iterable[Seat], status: Status) -> list[Seat]:
    """Not those who are away. Nor hatchlings, unless nobody else plays on: then none need hurry."""
    present = [seat for seat in people_to_act(seats, status) if not seat.away]
    return [seat for seat in present if seat.role != Role.HATCHLING] or present


def awaited(seats: Iterable[Seat], status: Status, chosen: Collection[int]) -> list[Seat]:
    return [seat for seat in expected(seats, status) if seat.number not in chosen]


def plays_without(playing: Playing, seat: Seat) -> bool:
    """Whether moves are being made for this seat. At a table that holds between its turns too."""
    match = playing.match
    return seat.away and (match.is_running if match.table else seat.number in playing.status.actors)


def a_person_chose(seats: Iterable[Seat], status: Status, chosen: Collection[int]) -> bool:
    """No round closes by itself without this, so that a season can't run away during an outage."""
    return any(seat.number in chosen for seat in people_to_act(seats, status))


def someone_is_at_the_table(seats: Iterable[Seat], offline: Collection[int]) -> bool:
    """No turn is taken for anyone without this, so that a table can't play itself out."""
    return any(
        seat.player and not (seat.away or seat.moved_on or seat.player.removed or seat.player_id in offline)
        for seat in seats
    )


def everyone_chose(seats: Collection[Seat], status: Status, chosen: Collection[int]) -> bool:
    return a_person_chose(seats, status, chosen) and not awaited(seats, status, chosen)


def stands_still(group: Sequence[Playing], chosen: Collection[int]) -> bool:
    """Nobody seems to be there who could close this round, and no timer will."""
    seats, status = all_of(group)
    if not people_to_act(seats, status) or a_person_chose(seats, status, chosen):
        return False
    return group[0].match.lapsed or not expected(seats, status)
