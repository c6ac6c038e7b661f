"""All that was seen from outside the server, to be held against what it stored."""

import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from bench.classroom.browser import Fields


@dataclass
class Delivery:
    """A POST or socket move that may have reached the server, and its answer, even if the page lost it."""

    fields: Fields
    status: int | None = None
    """None while it is under way, and for good if the server died over it."""
    under_way: bool = True
    by_socket: bool = False

    @property
    def is_move(self) -> bool:
        return "move" in self.fields

    @property
    def is_next_call(self) -> bool:
        return "match" in self.fields


@dataclass
class Journal:
    deliveries: list[Delivery] = field(default_factory=list)
    mishaps: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)
    round: int = -1
    """The furthest that any page has shown: -1 in the lobby, and one past the last call at the end."""
    opened_at: dict[int, float] = field(default_factory=dict)
    deadlines: dict[int, float] = field(default_factory=dict)
    """The latest that any page was shown, by round."""
    seats: dict[str, set[int]] = field(default_factory=dict)
    """Those that each student's page has shown."""
    stranded: list[str] = field(default_factory=list)

    def saw(self, marks: dict[str, Any], calls: int) -> None:
        round = {"lobby": -1, "over": calls + 1}.get(marks["phase"], marks.get("round", 0))
        while self.round < round:
            self.round += 1
            self.opened_at[self.round] = time.time()
        if "deadline" in marks:
            self.deadlines[round] = max(self.deadlines.get(round, 0), marks["deadline"] / 1000)

    def moves_in(self, round: int) -> list[Delivery]:
        return [sent for sent in self.deliveries if sent.is_move and sent.fields["round"] == round]

    def timer_ran_out(self, round: int) -> bool:
        return self.opened_at.get(round + 1, 0) >= self.deadlines.get(round, float("inf"))

    def next_was_pressed(self, round: int) -> bool:
        return any(sent.is_next_call and sent.fields["round"] == round for sent in self.deliveries)
