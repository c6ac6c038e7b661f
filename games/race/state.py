"""One table of Save the Turtle at one moment."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from games.contract import Phase, Role
from games.race import board
from games.race.board import START, Dice, Throw
from games.race.settings import Plan


class Pawn(StrEnum):
    BOTTLE_CAP = "bottle_cap"
    SHELL = "shell"
    STONE = "stone"
    SEA_GLASS = "sea_glass"
    DRIFTWOOD = "driftwood"
    CORK = "cork"
    BUTTON = "button"
    RING_PULL = "ring_pull"
    FEATHER = "feather"
    STRAW = "straw"
    CLOTHES_PEG = "clothes_peg"
    TOY_BRICK = "toy_brick"


@dataclass(frozen=True)
class Player:
    seat: int
    role: Role
    pawn: Pawn
    square: int = START
    skip: int = 0
    """The turns still to miss."""
    throws: int = 0
    missed: int = 0
    left: bool = False


@dataclass(frozen=True)
class Turn:
    """A turn that was thrown or missed."""

    number: int
    """From 1, over the whole table, so that a page knows which turns it has shown."""
    seat: int
    origin: int
    skip: int
    """The turns still to miss after this one."""
    dice: Dice | None = None
    """None for a missed turn."""
    typed: bool = False
    auto: bool = False

    @property
    def throw(self) -> Throw | None:
        return board.throw(self.origin, *self.dice) if self.dice else None


@dataclass(frozen=True)
class State:
    plan: Plan
    phase: Phase = Phase.LOBBY
    round: int = 0
    players: dict[int, Player] = field(default_factory=dict)
    opening: tuple[dict[int, Dice], ...] = ()
    """Everyone's throw for who begins, then each further throw of those tied for highest."""
    beginner: int | None = None
    actor: int | None = None
    """None outside play, and when everyone has left."""
    winner: int | None = None
    recent: tuple[Turn, ...] = ()
    """The last few throws, with the turns missed after each. Oldest first."""
    unrecorded: tuple[Turn, ...] = ()
    """Turns that no outcome has carried yet. Leaving passes the dice on, but gives no outcome."""

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players.values() if not player.left]

    @property
    def free_pawns(self) -> list[Pawn]:
        taken = {player.pawn for player in self.present}
        return [pawn for pawn in Pawn if pawn not in taken]

    @property
    def turns(self) -> int:
        """So far, missed ones included."""
        return self.recent[-1].number if self.recent else 0

    @property
    def last_throws(self) -> dict[int, Turn]:
        """By seat, as far back as `recent` goes."""
        return {turn.seat: turn for turn in self.recent if turn.dice}

    def with_player(self, player: Player) -> "State":
        """Kept in seat order, which is the order of play."""
        return replace(self, players=dict(sorted({**self.players, player.seat: player}.items())))
