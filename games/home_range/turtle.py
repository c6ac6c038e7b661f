"""A turtle: its temperament, its health and how its season ends."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from games.chance import Chance
from games.contract import Json, Role
from games.home_range.grid import Square
from games.home_range.landscape import Landscape


class Temperament(StrEnum):
    SHY = "shy"
    AGGRESSIVE = "aggressive"
    BOLD = "bold"

    @classmethod
    def of(cls, boldness: int) -> "Temperament":
        return list(cls)[(boldness - 1) // 3]


DASHES = {Temperament.SHY: 0, Temperament.AGGRESSIVE: 1, Temperament.BOLD: 2}
BOLDNESS = range(1, 10)


class Traits(NamedTuple):
    """What a turtle is given and can't choose: kept from an earlier one, or inherited."""

    boldness: int
    parent: int | None = None

    def to_json(self) -> Json:
        temperament = Temperament.of(self.boldness).value
        return {"temperament": temperament, "boldness": self.boldness, "fixed": True, "parent": self.parent}


class End(StrEnum):
    SURVIVED = "survived"
    TRAPPED = "trapped"
    ROAD = "road"
    PARASITES = "parasites"
    PREDATOR = "predator"
    WILDFIRE = "wildfire"
    POACHED = "poached"
    LEFT = "left"
    STOPPED = "stopped"

    @property
    def is_loss(self) -> bool:
        return self not in (End.SURVIVED, End.LEFT, End.STOPPED)


@dataclass(frozen=True)
class Turtle:
    seat: int
    role: Role
    temperament: Temperament
    boldness: int
    lives: int
    joined_round: int = 1
    start: Square | None = None
    at: Square | None = None
    """None until it has settled. It keeps its last square when its season ends."""
    eggs: int = 0
    parasites: int = 0
    rests_needed: int = 0
    injured: bool = False
    shell_used: bool = False
    visited: tuple[Square, ...] = ()
    mated_on: tuple[Square, ...] = ()
    end: End | None = None
    design: Landscape | None = None
    """Build mode: its home range as it was laid."""
    home: Landscape | None = None
    """Build mode: its home range as events have left it."""
    dashes_used: int = 0
    fixed: bool = False
    """Its temperament is not its player's to choose."""
    parent: int | None = None
    """A seat of the generation before."""
    stands_for: Role | None = None
    """Of a computer turtle in the match of someone who plays alone: whose place it takes."""

    @property
    def is_of_the_class(self) -> bool:
        """To predators and in breeding. One that stands in for a student is, though it is not scored."""
        return (self.stands_for or self.role).scored

    @property
    def id(self) -> str:
        return turtle_id(self.seat)

    @property
    def sick(self) -> bool:
        return self.rests_needed > 0

    @property
    def in_play(self) -> bool:
        return self.at is not None and self.end is None

    @property
    def square(self) -> Square:
        if self.at is None:
            raise ValueError(f"{self.id} has not settled")
        return self.at

    @property
    def dashes_left(self) -> int:
        """In a season that has them."""
        return DASHES[self.temperament] - self.dashes_used

    def given(self, traits: Json) -> "Turtle":
        return replace(self, **{**traits, "temperament": Temperament(traits["temperament"])})

    def settled(self, at: Square) -> "Turtle":
        return replace(self, start=at, at=at, visited=(at,))

    def ended(self, end: End) -> "Turtle":
        return replace(self, end=end, lives=0 if end.is_loss else self.lives)

    def losing_a_life(self, cause: End) -> "Turtle":
        return replace(self, lives=self.lives - 1) if self.lives > 1 else self.ended(cause)

    def condition(self) -> Json:
        """How the record shows it at the end of a round."""
        return {
            "at": self.at,
            "lives": self.lives,
            "parasites": self.parasites,
            "sick": self.sick,
            "injured": self.injured,
            "eggs": self.eggs,
            "end": self.end.value if self.end else None,
        }


def turtle_id(seat: int) -> str:
    return f"t{seat}"


def dealt_temperament(chance: Chance, seat: int) -> Temperament:
    """Seats 1 to 3 get one of each, as do 4 to 6, which makes the class a randomised experiment."""
    block, place = divmod(seat - 1, len(Temperament))
    return chance.shuffled(list(Temperament), "temperament", block)[place]


def boldness(chance: Chance, seat: int, temperament: Temperament) -> int:
    """Shy 1 to 3, aggressive 4 to 6, bold 7 to 9."""
    return 3 * list(Temperament).index(temperament) + 1 + chance.below(3, "boldness", seat)


def dealt_boldness(chance: Chance, seat: int) -> int:
    return boldness(chance, seat, dealt_temperament(chance, seat))
