"""Season records, read turtle by turtle. Nothing here knows a name or the database."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from games.contract import Json, Role
from games.home_range.events import UNLUCKY_FACES
from games.home_range.grid import Square
from games.home_range.landscape import Habitat, Landscape
from games.home_range.movement import Kind, safe_moves
from games.home_range.predators import Predator, Result, Species
from games.home_range.settings import Event, Settings
from games.home_range.turtle import End, Temperament

DEADLY_EVENTS = (Event.WILDFIRE, Event.POACHING)


class Condition(NamedTuple):
    at: Square
    lives: int
    parasites: int = 0
    sick: bool = False
    injured: bool = False
    eggs: int = 0
    end: End | None = None

    @property
    def lost(self) -> bool:
        return self.end is not None and self.end.is_loss


class Step(NamedTuple):
    """One turtle's part in one call."""

    round: int
    land: Landscape
    before: Condition
    """After the call's events, as the player chose."""
    kind: Kind | None
    """None if an event ended its season before it could move."""
    to: Square | None
    auto: bool
    rolls: Json
    attacks: tuple[Result, ...]
    after: Condition
    exposed: frozenset[Square]
    """Where fire or poachers could reach a turtle as this call opened."""

    @property
    def missed_the_call(self) -> bool:
        return self.kind is not None and self.kind.misses_the_call


@dataclass(frozen=True, eq=False)
class Course:
    """What was the same for every turtle of a match. Each tuple starts at the season's start, round 0."""

    settings: Settings
    deck: tuple[Habitat, ...]
    events: tuple[tuple[Event, ...], ...]
    lands: tuple[Landscape | None, ...]
    """After each round's events. None in Build mode."""
    predators: tuple[tuple[Predator, ...], ...]
    """After each round's wandering."""
    played: int
    """The calls that were resolved. A season that was ended early opened one more."""

    def cards_after(self, round: int) -> dict[Habitat, int]:
        left = Counter(self.deck[round:])
        return {habitat: left[habitat] for habitat in Habitat}


@dataclass(frozen=True, eq=False)
class History:
    course: Course
    role: Role
    temperament: Temperament
    boldness: int
    joined_round: int
    start: Square
    land: Landscape
    """As it settled on it."""
    design: Landscape | None
    steps: tuple[Step, ...]
    end: End
    removed_at: int | None = None
    """The first call that it missed by being removed, whether or not it was brought back."""
    burnt_at: int | None = None
    """The call at which the wildfire cost it a life. If it was then removed, it has no step there."""
    parent: int | None = None

    @property
    def last(self) -> Condition:
        return self.steps[-1].after if self.steps else Condition(self.start, self.course.settings.lives)

    @cached_property
    def calls_survived(self) -> int:
        return sum(not step.after.lost for step in self.steps)

    @cached_property
    def path(self) -> tuple[Square, ...]:
        return (self.start, *(step.after.at for step in self.steps))

    @property
    def tiles_used(self) -> int:
        return len(set(self.path))

    @property
    def crossings(self) -> int:
        """Attempts, the failed one too."""
        return sum(step.kind is Kind.CROSS for step in self.steps)

    @cached_property
    def moves(self) -> int:
        return sum(step.kind is not None for step in self.steps)

    @cached_property
    def times_trapped(self) -> int:
        """Its moves with no stay, step or culvert to be had, whatever it did then."""
        made = (step for step in self.steps if step.kind in (Kind.WAIT, Kind.SEARCH, Kind.DASH, Kind.CROSS))
        return sum(not safe_moves(s.land, s.before.at, self.course.deck[s.round - 1]) for s in made)

    @property
    def has_a_choice(self) -> bool:
        return any(step.kind and not step.auto for step in self.steps)

    @property
    def automatic_moves(self) -> int:
        return sum(step.auto for step in self.steps)

    @property
    def attacks(self) -> int:
        return sum(len(step.attacks) for step in self.steps)

    @cached_property
    def rounds_at_risk(self) -> frozenset[int]:
        """A turtle that was stopped after living through a fire counts beside those that didn't."""
        rounds, events = {step.round for step in self.steps}, self.course.events
        if self.end is End.STOPPED and any(event in DEADLY_EVENTS for event in events[-1]):
            rounds.add(len(events) - 1)
        return frozenset(rounds)


class Reader:
    """For reading some turtles of a record, or of its rounds so far, without the cost of the rest."""

    def __init__(self, record: Json) -> None:
        self._course, self._rounds = _course(record), record["rounds"]
        self._moves = [{move["turtle"]: move for move in round["moves"]} for round in self._rounds]
        self.turtles = {int(turtle["id"].removeprefix("t")): turtle for turtle in record["turtles"]}

    def history(self, seat: int) -> History | None:
        """None for a turtle that never settled."""
        turtle = self.turtles.get(seat)
        return _history(self._course, turtle, self._rounds, self._moves) if turtle else None


def read(record: Json) -> dict[int, History]:
    """By seat. A turtle that never settled has no history.

    Nor has a stand-in, whose number may be that of a classmate who went on in a match of their own.
    """
    reader = Reader(record)
    own = (seat for seat, turtle in reader.turtles.items() if "stands_for" not in turtle)
    return {seat: history for seat in own if (history := reader.history(seat))}


def _course(record: Json) -> Course:
    lands = [_landscape(record["landscape"]) if "landscape" in record else None]
    predators = [tuple(Predator(Species(p["kind"]), n, p["at"]) for n, p in enumerate(record["predators"]))]
    for round in record["rounds"]:
        changed = lands[-1] and round["events"]
        lands.append(_landscape(round["events"][-1]["landscape"]) if changed else lands[-1])
        walks = zip(predators[-1], round["wander"], strict=False)
        predators.append(tuple(Predator(p.kind, p.number, walk["at"]) for p, walk in walks) or predators[-1])
    last = record["rounds"][-1] if record["rounds"] else None
    finished = len(record["rounds"]) == len(record["calls"]) and not _was_stopped(last)
    return Course(
        settings=Settings.from_json(record["settings"]),
        deck=tuple(map(Habitat, record["calls"])),
        events=((), *(tuple(Event(e["name"]) for e in round["events"]) for round in record["rounds"])),
        lands=tuple(lands),
        predators=tuple(predators),
        played=len(record["rounds"]) - bool(last and not finished),
    )


def _was_stopped(round: Json | None) -> bool:
    return round is not None and any(turtle["end"] == End.STOPPED for turtle in round["turtles"].values())


def _history(course: Course, turtle: Json, rounds: list[Json], moves: list[dict[str, Json]]) -> History:
    id, joined = turtle["id"], turtle["joined_round"]
    design = _landscape(turtle["landscape"]) if "landscape" in turtle else None
    land = first_land = course.lands[0] or _landscape(
        turtle.get("landscape_on_joining") or turtle["landscape"]
    )
    now, steps = Condition(turtle["start"], course.settings.lives), []
    removed_at = burnt_at = None
    for number, round in enumerate(rounds, 1):
        if now.lost:
            break
        if id not in round["turtles"]:
            land = first_land = course.lands[number] or land
            continue
        exposed: frozenset[Square] = frozenset()
        lives = now.lives
        for event in round["events"]:
            reached = _exposed(event, id, land)
            exposed |= reached
            # A latecomer settles after its first round's events, and one who is away meets none.
            if number > joined and now.end is None:
                now = _after_event(now, event, id, reached)
            land = _landscape(event["landscape"][id] if design else event["landscape"])
        if number == joined:
            first_land = land
        state = round["turtles"][id]
        after = Condition(**{**state, "end": state["end"] and End(state["end"])})
        move = moves[number - 1].get(id)
        attacks = tuple(Result(attack["result"]) for attack in round["attacks"] if attack["turtle"] == id)
        if _was_burnt(lives, now, after, move, attacks):
            burnt_at = number
        if move:
            made = Kind(move["kind"]), move["to"], move["auto"], move["rolls"]
            steps.append(Step(number, land, now, *made, attacks, after, exposed))
        elif after.lost:
            steps.append(Step(number, land, now, None, None, False, {}, (), after, exposed))
        if after.end is End.LEFT:
            removed_at = removed_at or number
        now = after
    traits = Role(turtle["role"]), Temperament(turtle["temperament"]), turtle["boldness"]
    end = now.end or End.STOPPED
    parent = int(turtle["parent"].removeprefix("t")) if "parent" in turtle else None
    later = removed_at, burnt_at, parent
    return History(course, *traits, joined, turtle["start"], first_land, design, tuple(steps), end, *later)


def _was_burnt(
    lives: int, chose_as: Condition, after: Condition, move: Json | None, hits: tuple[Result, ...]
) -> bool:
    """Only its lives tell whether a turtle was removed, or brought back, before the fire or after."""
    if after.lost:
        return chose_as.lives < lives or after.end is End.WILDFIRE
    return lives - after.lives > hits.count(Result.HURT) + bool(move and Kind(move["kind"]).misses_the_call)


def _exposed(event: Json, id: str, land: Landscape) -> frozenset[Square]:
    if event["name"] not in DEADLY_EVENTS:
        return frozenset()
    patch = event["patch"][id] if isinstance(event["patch"], dict) else event["patch"]
    return frozenset(at for at in patch if not land.offers(at, Habitat.REFUGE))


def _after_event(now: Condition, event: Json, id: str, exposed: frozenset[Square]) -> Condition:
    """The record shows a turtle only as a round ends, but a choice is judged by what came before it."""
    match Event(event["name"]):
        case Event.WILDFIRE if now.at in exposed:
            return now._replace(lives=now.lives - 1)
        case Event.OUTBREAK if id in event["rolls"] and event["rolls"][id] <= UNLUCKY_FACES:
            return now._replace(sick=True)
        case Event.WILDLIFE_VET:
            return now._replace(parasites=0, sick=False, injured=False)
    return now


def _landscape(data: Json) -> Landscape:
    culverts = tuple((one, other) for one, other in data["culverts"])
    return _shared(
        Landscape(tuple(data["rows"]), data["road_after_column"], data["road_after_row"], culverts)
    )


@lru_cache(maxsize=64)
def _shared(land: Landscape) -> Landscape:
    """The first equal map, so that all turtles on it share what it has worked out about itself."""
    return land
