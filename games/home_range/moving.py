"""How one turtle's move resolves: the crossing, then parasites, then mating, then rest."""

from dataclasses import dataclass, replace

from games.chance import Chance
from games.home_range.grid import Square
from games.home_range.landscape import Habitat, Landscape
from games.home_range.movement import Kind, Move
from games.home_range.settings import Settings
from games.home_range.turtle import End, Turtle

CLUTCH, INJURED_CLUTCH = 4, 2
RESTS_TO_CURE = 2


@dataclass(frozen=True)
class Moved:
    """What a move brought. A die that was not thrown is None."""

    seat: int
    kind: Kind
    origin: Square
    to: Square
    auto: bool
    crossing: tuple[bool, ...] = ()
    parasite: int | None = None
    disease: int | None = None
    eggs: int | None = None
    """None if it did not mate."""
    rested: bool = False


@dataclass(frozen=True)
class Turn:
    """One call, as one turtle meets it."""

    settings: Settings
    chance: Chance
    round: int
    call: Habitat
    land: Landscape

    def automatic_move(self, turtle: Turtle, safe: list[Move]) -> Move:
        """Stay if it can, else a seeded step or culvert, else wait. Never a crossing, dash or search."""
        if not safe:
            return Move(Kind.WAIT, turtle.square)
        if safe[0].kind is Kind.STAY:
            return safe[0]
        return self.chance.pick(safe, "automatic", self.round, turtle.seat)

    def resolve(self, turtle: Turtle, move: Move, auto: bool) -> tuple[Turtle, Moved]:
        was_sick = turtle.sick
        moved = Moved(turtle.seat, move.kind, turtle.square, move.to, auto)
        for stage in (self._travel, self._parasites, self._mate):
            if turtle.in_play:
                turtle, moved = stage(turtle, moved)
        if was_sick and turtle.in_play and self._is_restful(turtle.square):
            return replace(turtle, rests_needed=turtle.rests_needed - 1), replace(moved, rested=True)
        return turtle, moved

    def _travel(self, turtle: Turtle, moved: Moved) -> tuple[Turtle, Moved]:
        if moved.kind.misses_the_call:
            turtle = turtle.losing_a_life(End.TRAPPED)
        if moved.kind is Kind.CROSS:
            for road in range(self.land.roads_between(moved.origin, moved.to)):
                percent = self.settings.crossing_chance
                safe = self.chance.succeeds(percent, "crossing", self.round, turtle.seat, road)
                moved = replace(moved, crossing=(*moved.crossing, safe))
                if not safe:
                    return turtle.ended(End.ROAD), moved
        if moved.kind is Kind.DASH:
            turtle = replace(turtle, dashes_used=turtle.dashes_used + 1)
        return replace(turtle, at=moved.to), moved

    def _parasites(self, turtle: Turtle, moved: Moved) -> tuple[Turtle, Moved]:
        if turtle.at in turtle.visited:
            return turtle, moved
        turtle = replace(turtle, visited=(*turtle.visited, turtle.square))
        if not self.settings.parasites:
            return turtle, moved
        roll = self.chance.die("parasite", self.round, turtle.seat)
        if roll <= self.settings.parasite_faces:
            turtle = replace(turtle, parasites=turtle.parasites + 1)
        if turtle.parasites >= self.settings.parasite_limit:
            turtle = turtle.ended(End.PARASITES)
        return turtle, replace(moved, parasite=roll)

    def _mate(self, turtle: Turtle, moved: Moved) -> tuple[Turtle, Moved]:
        if self.call is not Habitat.MATES or moved.kind.misses_the_call:
            return turtle, moved
        roll = None
        if turtle.at not in turtle.mated_on:
            turtle = replace(turtle, mated_on=(*turtle.mated_on, turtle.square))
            if self.settings.disease and not turtle.sick:
                roll = self.chance.die("disease", self.round, turtle.seat)
                if roll <= self.settings.disease_faces:
                    turtle = replace(turtle, rests_needed=RESTS_TO_CURE)
        eggs = 0 if turtle.sick else INJURED_CLUTCH if turtle.injured else CLUTCH
        return replace(turtle, eggs=turtle.eggs + eggs), replace(moved, disease=roll, eggs=eggs)

    def _is_restful(self, at: Square) -> bool:
        return self.land.offers(at, Habitat.REFUGE) or self.land.offers(at, Habitat.BASKING)
