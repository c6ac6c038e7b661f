"""A season of Home Range at one moment."""

from collections import Counter
from dataclasses import dataclass, field, replace

from games.contract import Phase
from games.home_range.events import Change, Effect
from games.home_range.landscape import Habitat, Landscape
from games.home_range.movement import Move, dashes, legal_moves, searches
from games.home_range.moving import Moved
from games.home_range.plan import Plan
from games.home_range.predators import Attack, Predator, Wander
from games.home_range.settings import Event, Settings
from games.home_range.turtle import Turtle


@dataclass(frozen=True)
class Happening:
    """An event that has come."""

    event: Event
    round: int
    change: Change | None
    """To the landscape that all share. None in Build mode."""
    own_changes: dict[int, Change]
    """Build mode: to each seat's home range."""
    effects: dict[int, Effect]

    def change_for(self, seat: int) -> Change:
        return self.change or self.own_changes[seat]


@dataclass(frozen=True)
class Report:
    """What happened when a round closed."""

    round: int
    moves: dict[int, Moved]
    attacks: tuple[Attack, ...]
    wanders: tuple[Wander, ...]


@dataclass(frozen=True)
class State:
    plan: Plan
    land: Landscape | None
    """None in Build mode, where each turtle has its own."""
    predators: tuple[Predator, ...]
    phase: Phase = Phase.LOBBY
    round: int = 0
    turtles: dict[int, Turtle] = field(default_factory=dict)
    happenings: tuple[Happening, ...] = ()
    last_round: Report | None = None
    final_rounds: dict[int, Report] = field(default_factory=dict)
    """For each turtle lost in a move or an attack, its own part of that round, to explain the loss."""

    @property
    def settings(self) -> Settings:
        return self.plan.settings

    @property
    def call(self) -> Habitat:
        return self.calls_so_far[-1]

    @property
    def calls_so_far(self) -> tuple[Habitat, ...]:
        return self.plan.deck[: self.round]

    @property
    def cards_left(self) -> dict[Habitat, int]:
        """What is still in the deck, which players know, without its order, which they don't."""
        left = Counter(self.plan.deck[self.round :])
        return {habitat: left[habitat] for habitat in Habitat}

    @property
    def in_play(self) -> list[Turtle]:
        return [turtle for turtle in self.turtles.values() if turtle.in_play]

    @property
    def news(self) -> list[Happening]:
        """The events that opened this round."""
        return [happening for happening in self.happenings if happening.round == self.round]

    def land_of(self, turtle: Turtle) -> Landscape:
        land = self.land or turtle.home
        if land is None:
            raise ValueError(f"{turtle.id} has no home range yet")
        return land

    def moves_of(self, turtle: Turtle) -> list[Move]:
        land, at = self.land_of(turtle), turtle.square
        moves = legal_moves(land, at, self.call, self.settings.crossing_from)
        if self.settings.searching:
            moves += searches(land, at, self.call, turtle.lives)
        return dashes(land, at, self.call) + moves if self.settings.dashes and turtle.dashes_left else moves

    def with_turtles(self, *turtles: Turtle) -> "State":
        """Kept in seat order, so that the order of arrival shows nowhere."""
        everyone = {**self.turtles, **{turtle.seat: turtle for turtle in turtles}}
        return replace(self, turtles=dict(sorted(everyone.items())))


def new_state(plan: Plan) -> State:
    return State(plan, plan.landscape, plan.predators)
