"""The 63 squares, and where a throw of two dice takes a pawn."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from games.contract import Json, RuleError

START, BEACH = 0, 63
FACES = range(1, 7)
Dice = tuple[int, int]


class Story(StrEnum):
    TURTLE = "turtle"
    CLEAN_UP = "clean_up"
    LITTER = "litter"
    NET = "net"
    BOTTLE = "bottle"
    PLASTIC_SOUP = "plastic_soup"
    CHOKED = "choked"
    BEACH = "beach"
    SHORTCUT = "shortcut"
    """A nine from the start. It belongs to the throw, not to a square."""


TURTLES = (5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59)
HAZARDS = {19: Story.LITTER, 31: Story.NET, 42: Story.BOTTLE, 52: Story.PLASTIC_SOUP, 58: Story.CHOKED}
STORIES = {**dict.fromkeys(TURTLES, Story.TURTLE), 6: Story.CLEAN_UP, **HAZARDS, BEACH: Story.BEACH}
JUMPS = {6: 12, 42: 39, 58: START}
MISSED_TURNS = {19: 1, 31: 2, 52: 2}
# A nine from the start would otherwise ride the turtles all the way home.
SHORTCUTS = {frozenset({5, 4}): 53, frozenset({6, 3}): 26}


class Meeting(NamedTuple):
    """A landing with a story."""

    square: int
    story: Story
    step: int
    """Its index in the path, where an animation pauses to tell it."""


@dataclass(frozen=True)
class Throw:
    path: tuple[int, ...]
    """Each square touched, one by one, after the one that the pawn left. A jump adds only its end."""
    met: tuple[Meeting, ...]

    @property
    def square(self) -> int:
        return self.path[-1]

    @property
    def skip(self) -> int:
        """The turns to miss."""
        return MISSED_TURNS.get(self.square, 0)

    @property
    def bounced(self) -> bool:
        return BEACH in self.path[:-1]

    @property
    def hazard(self) -> Story | None:
        """A hazard ends the throw, so there is at most one."""
        return next((met.story for met in self.met if met.square in HAZARDS), None)

    def to_json(self) -> Json:
        return {
            "square": self.square,
            "skip": self.skip,
            "path": list(self.path),
            "bounced": self.bounced,
            "met": [{"square": met.square, "story": met.story.value, "step": met.step} for met in self.met],
        }


def throw(square: int, first: int, second: int) -> Throw:
    """Raises RuleError, naming the cause."""
    if type(square) is not int or not START <= square < BEACH:
        raise RuleError("bad_square", f"a throw starts on a square from 0 to {BEACH - 1}, not {square!r}")
    for die in (first, second):
        if type(die) is not int or die not in FACES:
            raise RuleError("bad_dice", f"a die shows 1 to 6, not {die!r}")
    if square == START and (to := SHORTCUTS.get(frozenset({first, second}))):
        return Throw((to,), (Meeting(to, Story.SHORTCUT, 0),))
    return _swim(square, first + second)


@cache
def _swim(at: int, pips: int) -> Throw:
    path: list[int] = []
    met: list[Meeting] = []
    direction = 1
    while not path or at in TURTLES:
        for _ in range(pips):
            if at == BEACH:
                direction = -1
            at += direction
            path.append(at)
            # Only a nine from 58, where no pawn rests, rides the turtles back this far.
            if at == START:
                break
        if at in STORIES:
            met.append(Meeting(at, STORIES[at], len(path) - 1))
    if at in JUMPS:
        path.append(JUMPS[at])
    return Throw(tuple(path), tuple(met))
