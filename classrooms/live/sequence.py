"""What the live loop asks of a season that has several worlds."""

from collections.abc import Collection
from typing import Protocol

from classrooms.live.rulebooks import rulebook_of
from classrooms.live.writing import Writing
from classrooms.models import Player, Season, Seat


class Sequence(Protocol):
    def plan_worlds(self) -> None:
        """Stores all but the first, before play."""

    def begin(self, write: Writing) -> None:
        """As the first leg starts. Until then everyone waits in one lobby."""

    def seat(self, write: Writing, player: Player, name: str) -> None:
        """Someone who comes after that, or comes back after missing the start of this leg."""

    def go_on(self, write: Writing) -> bool:
        """A leg has been played out. Seats everyone in the lobbies of the next, if there is one."""

    def seat_alone(self, write: Writing, player: Player, name: str, leg: int, beside: Seat | None) -> None:
        """In a new match of their own. `beside` is their seat in the furthest leg that they have played."""

    def left_after(self, played: Collection[int]) -> list[int]:
        """The legs that someone who has played these can still play alone, in order."""


def of(season: Season) -> Sequence | None:
    make = rulebook_of(season).sequence
    return make(season) if make and season.sequence else None
