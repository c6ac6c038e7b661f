"""A turtle's story: each life that it lost, and how much of its season counts.

The record holds the rulings. Figures count only what a student chose to do.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from games.contract import MISSES_UNTIL_AWAY, Role
from games.home_range.histories import History, Step
from games.home_range.predators import Result
from games.home_range.turtle import End


class Loss(NamedTuple):
    call: int
    cause: End
    lives: int
    """One, or all that it had left."""


class Gap(StrEnum):
    """Why a turtle has no verdict, whatever the record says."""

    DID_NOT_PLAY = "did_not_play"
    AWAY = "away"
    REMOVED = "removed"


@dataclass(frozen=True)
class Story:
    history: History
    """As it was ruled."""
    chose: bool
    """Whether its player is known to have chosen. The record can't tell, if it was only the start."""

    @cached_property
    def losses(self) -> tuple[Loss, ...]:
        history = self.history
        blows = [(step.round, cause) for step in history.steps for cause in _blows(step)]
        if history.burnt_at:
            blows = sorted([(history.burnt_at, End.WILDFIRE), *blows], key=lambda blow: blow[0])
        losses = [Loss(call, cause, 1) for call, cause in blows]
        if history.end.is_loss:
            losses[-1] = losses[-1]._replace(lives=history.course.settings.lives - len(losses) + 1)
        return tuple(losses)

    @cached_property
    def is_away(self) -> bool:
        """At its end."""
        moves = (step for step in reversed(self.history.steps) if step.kind)
        return len(list(takewhile(lambda step: step.auto, moves))) >= MISSES_UNTIL_AWAY

    @cached_property
    def last_chosen(self) -> int:
        """The last call in which its player chose, before any removal. 0 is none."""
        removed_at = self.history.removed_at
        chosen = (step.round for step in self.history.steps if step.kind and not step.auto)
        return max((call for call in chosen if not removed_at or call < removed_at), default=0)

    @cached_property
    def gap(self) -> Gap | None:
        history = self.history
        if history.role is Role.COMPUTER:
            return None
        if not (self.chose or history.has_a_choice):
            return Gap.DID_NOT_PLAY
        if history.removed_at or history.end is End.LEFT:
            return Gap.REMOVED
        return Gap.AWAY if history.end.is_loss and self.is_away else None

    @cached_property
    def counted(self) -> History:
        """What figures may use of it."""
        if self.gap is None:
            return self.history
        steps = tuple(step for step in self.history.steps if step.round <= self.last_chosen)
        return replace(self.history, steps=steps, end=End.LEFT)


def _blows(step: Step) -> list[End]:
    """What cost it lives in this call, in order, but for the fire."""
    blows = [End.TRAPPED] * step.missed_the_call + [End.PREDATOR] * step.attacks.count(Result.HURT)
    if step.after.end in (End.ROAD, End.PARASITES, End.POACHED):
        blows.append(step.after.end)
    return blows
