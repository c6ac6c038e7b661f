"""The events: what each does to the map, and to a turtle on it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil

from games.home_range.grid import SQUARES, Square, row_of, steps_between
from games.home_range.landscape import BARE, Habitat, Landscape
from games.home_range.moving import RESTS_TO_CURE
from games.home_range.plan import Plan
from games.home_range.settings import Event
from games.home_range.turtle import End, Turtle

UNLUCKY_FACES = 2
UNDERPASS_CULVERTS = 2
PATCHES = (Event.WILDFIRE, Event.POACHING, Event.DEVELOPMENT)

# The habitat of which a third changes, and what those tiles become.
THIRDS = {
    Event.DROUGHT: (Habitat.FOOD, BARE),
    Event.CEDAR_INVASION: (Habitat.BASKING, "R"),
    Event.SPRING_RAIN: (Habitat.REFUGE, "RF"),
    Event.FALLEN_TREES: (Habitat.BASKING, "BR"),
    Event.NEW_NEIGHBOURS: (Habitat.FOOD, "FM"),
    Event.PRAIRIE_RESTORATION: (Habitat.MATES, "MB"),
}


@dataclass(frozen=True)
class Change:
    """What an event did to one map."""

    before: Landscape
    after: Landscape
    patch: tuple[Square, ...] = ()

    @property
    def changed_tiles(self) -> list[Square]:
        return [at for at, text in self.after.squares.items() if text != self.before.squares[at]]

    def exposes(self, at: Square) -> bool:
        return at in self.patch and not self.before.offers(at, Habitat.REFUGE)


@dataclass(frozen=True)
class Effect:
    """What an event meant for one turtle."""

    at: Square
    roll: int | None = None
    affected: bool = False
    end: End | None = None


def change_map(event: Event, land: Landscape, original: Landscape, plan: Plan) -> Change:
    """`original` is the map as the season began."""
    match event:
        case Event.WILDFIRE:
            patch = _patch(event, land, plan)
            return Change(land, land.changed(dict.fromkeys(patch, Habitat.BASKING.letter)), patch)
        case Event.POACHING:
            return Change(land, land, _patch(event, land, plan))
        case Event.DEVELOPMENT:
            patch = _patch(event, land, plan)
            return Change(land, land.changed(dict.fromkeys(patch, BARE)), patch)
        case Event.NEW_ROAD if plan.terrain:
            row = plan.terrain.new_road_after_row
            verge = {at: BARE for at in land.tiles if row_of(at) == row}
            return Change(land, replace(land.changed(verge), road_after_row=row))
        case Event.UNDERPASS if plan.terrain:
            room = [site for site in plan.terrain.culvert_sites if site not in land.culverts]
            culverts = (*land.culverts, *room[:UNDERPASS_CULVERTS])
            return Change(land, replace(land, culverts=culverts))
        case Event.PRAIRIE_RESTORATION:
            regrown = {at: original.squares[at] for at in land.tiles if land.squares[at] == BARE}
            return Change(land, _change_a_third(event, land.changed(regrown), plan))
        case _ if event in THIRDS:
            return Change(land, _change_a_third(event, land, plan))
    return Change(land, land)


def squares_in_turn(event: Event, plan: Plan, squares: Iterable[Square] = SQUARES) -> list[Square]:
    """The order in which an event picks squares: the first is a patch's centre, or the first of a third."""
    return plan.chance.ranked(squares, "patch" if event in PATCHES else "third", event)


def patch_reach(event: Event, plan: Plan) -> int:
    return (1 if plan.settings.building else 2) - (event is Event.DEVELOPMENT)


def _patch(event: Event, land: Landscape, plan: Plan) -> tuple[Square, ...]:
    centre, reach = squares_in_turn(event, plan, land.tiles)[0], patch_reach(event, plan)
    return tuple(at for at in land.tiles if steps_between(at, centre) <= reach)


def _change_a_third(event: Event, land: Landscape, plan: Plan) -> Landscape:
    habitat, becomes = THIRDS[event]
    singles = squares_in_turn(event, plan, land.singles(habitat))
    return land.changed(dict.fromkeys(singles[: ceil(len(singles) / 3)], becomes))


def affect(event: Event, turtle: Turtle, change: Change, plan: Plan) -> tuple[Turtle, Effect]:
    after, roll = turtle, None
    match event:
        case Event.WILDFIRE if change.exposes(turtle.square):
            after = turtle.losing_a_life(End.WILDFIRE)
        case Event.POACHING if change.exposes(turtle.square):
            roll = plan.chance.die(event, turtle.seat)
            if roll <= UNLUCKY_FACES:
                after = turtle.ended(End.POACHED)
        case Event.OUTBREAK if not turtle.sick:
            roll = plan.chance.die(event, turtle.seat)
            if roll <= UNLUCKY_FACES:
                after = replace(turtle, rests_needed=RESTS_TO_CURE)
        case Event.WILDLIFE_VET:
            after = replace(turtle, parasites=0, rests_needed=0, injured=False)
    return after, Effect(turtle.square, roll, after != turtle, after.end)
