"""What a game offers the live loop.

A game is a set of pure functions over an immutable state. The loop stores each input that it
applies, so the inputs of a match replay to its state. Seats are numbers; a game never sees people.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol, TypeVar, runtime_checkable

Json = dict[str, Any]
State = TypeVar("State")
MISSES_UNTIL_AWAY = 2
"""Automatic moves in a row."""


class Phase(StrEnum):
    LOBBY = "lobby"
    PLACE = "place"
    PLAY = "play"
    OVER = "over"


class Role(StrEnum):
    STUDENT = "student"
    COMPUTER = "computer"
    LATE = "late"
    HATCHLING = "hatchling"
    TEACHER = "teacher"

    @property
    def scored(self) -> bool:
        return self is Role.STUDENT


class RuleError(ValueError):
    """Input that the rules refuse.

    `reason` is a stable word for which pages have a translated sentence, filled from `details`.
    The exception's own text is English, for the command line.
    """

    def __init__(self, reason: str, text: str, **details: object) -> None:
        super().__init__(text)
        self.reason = reason
        self.details = details


class IllegalMove(RuleError):
    pass


class BadSettings(RuleError):
    pass


@dataclass(frozen=True)
class Choice:
    """What a seat wants to do, such as `step:e6`.

    `draft` is work that goes with it, such as a home range. A draft without a move is unfinished:
    the round still waits, and the game completes it if the round closes.
    """

    move: str = ""
    draft: str = ""


@dataclass(frozen=True)
class Status:
    phase: Phase
    round: int
    """0 until play begins. Every input quotes it."""
    actors: frozenset[int] = frozenset()
    """The seats that may choose in this round: everyone in play, or the one whose turn it is."""
    has_news: bool = False
    """Whether this round opens with something to read, for which a timer allows extra time."""


@dataclass(frozen=True)
class Closed:
    """What closing a round gave: the next state, and what happened, as the record will show it."""

    state: Any
    outcome: Json = field(default_factory=dict)


class Game(Protocol[State]):
    rules_version: int

    def plan(self, settings: Json, seed: str, play_seed: str) -> Json:
        """All that is fixed before play, to be stored with the season. Raises BadSettings."""

    def new(self, plan: Json) -> State:
        """An empty lobby."""

    def status(self, state: State) -> Status: ...

    def join(self, state: State, seat: int, role: Role) -> State:
        """Raises IllegalMove if the match can take nobody now."""

    def leave(self, state: State, seat: int) -> State: ...

    def come_back(self, state: State, seat: int) -> State:
        """Undoes `leave`."""

    def is_out(self, state: State, seat: int) -> bool:
        """Whether this seat has lost while the match goes on, so that its player may take another."""

    def start(self, state: State) -> State:
        """Leaves the lobby."""

    def act(self, state: State, seat: int, choice: Choice) -> State | None:
        """Judges a choice, and raises IllegalMove for one that the rules refuse.

        Most choices wait for the round to close, and give None. One that takes effect at once, such
        as a latecomer's settling, gives the new state.
        """

    def computer_choice(self, state: State, seat: int) -> Choice: ...

    def close(self, state: State, choices: Mapping[int, Choice]) -> Closed:
        """Resolves the round. An actor without a move gets an automatic one."""

    def stop(self, state: State) -> Closed:
        """Ends the match early, without a verdict for those still in play."""

    def record(self, state: State, outcomes: list[Json]) -> Json:
        """The season record of a finished match, from the outcomes that were not empty."""

    def dump(self, state: State) -> Json: ...

    def load(self, snapshot: Json) -> State: ...


@runtime_checkable
class TableGame(Game[State], Protocol[State]):
    """A game that is played in turn, so that a class plays it at several small tables.

    Its `join`, `leave` and `come_back` may pass the turn on, which opens a new round.
    """

    def keepsake(self, state: State, seat: int) -> Choice:
        """What a seat takes along to another table or a rematch, as a choice that takes effect at once."""


@runtime_checkable
class GameWithTraits(Game[State], Protocol[State]):
    """A game whose seats are dealt traits as they join, unless the log's entry gives them some."""

    def traits(self, state: State, seat: int) -> Json: ...

    def with_traits(self, state: State, seat: int, traits: Json) -> State:
        """For a seat that has just joined."""


@runtime_checkable
class GameWithStandIns(Game[State], Protocol[State]):
    """A game in which the computer can keep someone company who plays alone."""

    def stand_in(self, state: State, seats: Collection[int]) -> State:
        """The computer takes these seats over. They act on the others as they did, and are never scored."""
