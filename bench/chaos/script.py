"""What a seed decides. The order in which requests meet is the machine's, so no two runs are the same."""

import random
from dataclasses import dataclass
from enum import StrEnum

from games.contract import Json
from games.home_range.settings import Event, Settings

STUDENTS, LATECOMERS, POLLERS, COMPUTERS = 30, 3, 6, 2


class Moment(StrEnum):
    BURST = "in a burst of moves"
    CLOSING = "as a round closes"
    ANY = "at any time"


@dataclass(frozen=True)
class Script:
    seed: int
    calls: int
    auto_close: bool
    kills: dict[int, Moment]
    """By round, where 0 is the placing."""
    paused_round: int
    calm_rounds: frozenset[int]
    """Nobody sits these out and the teacher waits, so that the last move can close them."""
    longest_outage: float

    @classmethod
    def of(cls, seed: int, calls: int = 16, longest_outage: float = 7) -> "Script":
        """By default an outage can outlast a page's patience with a silent socket."""
        chance = random.Random(f"script {seed}")
        moments = [Moment.BURST, Moment.CLOSING, chance.choice(list(Moment))]
        kills = dict(sorted(zip(chance.sample(range(calls + 1), len(moments)), moments, strict=True)))
        paused, calm = chance.sample([round for round in range(calls + 1) if round not in kills], 2)
        calm_rounds = frozenset({calm, *chance.sample(range(calls + 1), calls // 8)})
        return cls(seed, calls, chance.random() < 0.75, kills, paused, calm_rounds, longest_outage)

    def chance(self, purpose: str) -> random.Random:
        return random.Random(f"{purpose} {self.seed}")

    @property
    def settings(self) -> Json:
        return Settings(
            calls=self.calls,
            road=True,
            parasites=True,
            disease=True,
            badgers=2,
            foxes=2,
            deadly_attacks=True,
            temperament="chosen",
            events=tuple(Event),
        ).to_json()
