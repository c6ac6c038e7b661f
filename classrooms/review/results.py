"""How each turtle's season went, read from the stored records."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from django.db.models import QuerySet

from classrooms.models import Result, Season, Seat
from classrooms.review import histories
from classrooms.review.histories import History
from games.contract import Role
from games.home_range.settings import Event
from games.home_range.turtle import End


class Group(StrEnum):
    """Turtles whose figures may be added up."""

    CLASS = "class"
    CAUGHT_UP = "caught_up"
    """Alone, after a live season. A lone turtle is always the boldest in a predator's reach."""
    COMPUTERS = "computers"
    UNCOUNTED = "uncounted"
    """Latecomers, hatchlings, the teacher, further tries, and those who never settled."""


@dataclass(frozen=True)
class Outcome:
    seat: Seat
    history: History | None
    """None if the turtle never settled."""
    self_paced: bool

    @property
    def role(self) -> Role:
        return self.history.role if self.history else Role(self.seat.role)

    @property
    def scored(self) -> bool:
        return self.role.scored and self.seat.match.attempt == 1

    @property
    def left_out(self) -> bool:
        """By the teacher's word. A removal that came too late for the record means the same."""
        removed = bool(self.seat.player and self.seat.player.removed)
        return self.seat.left_out or (removed and self.end is not End.LEFT)

    @property
    def group(self) -> Group:
        if self.left_out:
            return Group.UNCOUNTED
        if self.history and self.scored:
            return Group.CAUGHT_UP if self.seat.match.solo and not self.self_paced else Group.CLASS
        return Group.COMPUTERS if self.history and self.role is Role.COMPUTER else Group.UNCOUNTED

    @property
    def end(self) -> End:
        if self.history:
            return self.history.end
        return End.LEFT if self.seat.player and self.seat.player.removed else End.STOPPED

    @property
    def calls_survived(self) -> int:
        return self.history.calls_survived if self.history else 0

    @property
    def eggs(self) -> int:
        return self.history.last.eggs if self.history else 0

    @property
    def events_seen(self) -> tuple[tuple[Event, ...], ...]:
        """By call, from 0. Live, a player watches to the end; alone, only as far as their turtle gets."""
        if self.history is None:
            return ()
        events = self.history.course.events
        return events[: len(self.history.steps) + 1] if self.seat.match.solo else events

    @property
    def student(self) -> str:
        """The real name. Blank for a computer turtle and for a student who has been deleted."""
        return self.seat.player.real_name if self.seat.player else ""


def outcomes(season: Season) -> list[Outcome]:
    """One for each seat of each finished match."""
    return outcomes_of(season, Seat.objects.filter(match__season=season))


def outcomes_of(season: Season, seats: QuerySet[Seat]) -> list[Outcome]:
    finished = list(seats.filter(match__result__isnull=False).select_related("player__student", "match"))
    found = _histories(frozenset((seat.match_id, seat.match.stamp) for seat in finished))
    return [Outcome(seat, found.get(seat.number), season.self_paced) for seat in finished]


def histories_in(everyone: Iterable[Outcome], group: Group) -> list[History]:
    return [outcome.history for outcome in everyone if outcome.history and outcome.group is group]


@lru_cache(maxsize=16)
def _histories(matches: frozenset[tuple[int, int]]) -> dict[int, History]:
    """Records never change and hold no names, so they can be kept. Stamps tell a restored database apart."""
    records = Result.objects.filter(match__in=[pk for pk, _stamp in matches]).values_list("record", flat=True)
    return {seat: history for record in records for seat, history in histories.read(record).items()}
