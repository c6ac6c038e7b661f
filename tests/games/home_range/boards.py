"""Boards drawn as text, and seasons set up on them."""

from dataclasses import replace

from games.chance import Chance
from games.contract import Choice, Phase, Role
from games.home_range.game import HomeRange
from games.home_range.generator import Terrain
from games.home_range.landscape import HABITATS, Landscape
from games.home_range.movement import legal_moves
from games.home_range.plan import Plan
from games.home_range.predators import Predator, Species
from games.home_range.settings import Event, Settings
from games.home_range.state import State
from games.home_range.turtle import Temperament, Turtle

GAME = HomeRange()
TEMPERAMENTS = list(Temperament)


def landscape(picture, **roads):
    return Landscape.from_json({"rows": picture.strip().splitlines(), **roads})


def moves(land, at, call, crossing_from="anywhere"):
    return {str(move) for move in legal_moves(land, at, HABITATS[call], crossing_from)}


def turtle(at, boldness=8, seat=1, role=Role.STUDENT, lives=3, **condition):
    temperament = TEMPERAMENTS[(boldness - 1) // 3]
    return replace(Turtle(seat, role, temperament, boldness, lives).settled(at), **condition)


def badger(at, number=1):
    return Predator(Species.BADGER, number, at)


def fox(at, number=1):
    return Predator(Species.FOX, number, at)


class Loaded(Chance):
    """Dice that fall as a test says, by purpose. Predators stand still unless told otherwise."""

    def __init__(self, seed, throws):
        super().__init__(seed)
        self.throws = {purpose: list(results) for purpose, results in throws.items()}

    def die(self, purpose, *key):
        if purpose == "wander" and not self.throws.get(purpose):
            return 6
        return self.throws[purpose].pop(0)

    def succeeds(self, percent, purpose, *key):
        return self.throws[purpose].pop(0)


def season(
    land, calls, *turtles, predators=(), events=None, dice=None, seed="test", terrain=None, **settings
):
    """A season at its first call. `calls` is the deck as letters; `events` gives each event's call."""
    events = {Event(name): call for name, call in (events or {}).items()}
    plan = Plan(
        settings=Settings(
            calls=len(calls),
            events=tuple(events),
            road=land.road_after_column is not None,
            culverts=len(land.culverts),
            **settings,
        ),
        seed=seed,
        play_seed=seed,
        deck=tuple(HABITATS[letter] for letter in calls),
        event_calls=events,
        terrain=terrain or Terrain(land.rows, land.road_after_column or 1, 1, land.culverts, ()),
        predators=tuple(predators),
        generator_version=0,
    )
    vars(plan)["chance"] = Loaded(seed, dice or {})
    return State(plan, land, plan.predators, Phase.PLAY, 1).with_turtles(*turtles)


def play(state, *moves):
    """Seat 1 makes these moves, one a round. An empty move, and every other seat's, is automatic."""
    for move in moves:
        state = GAME.close(state, {1: Choice(move)}).state
    return state


def after(state, *moves):
    """Seat 1's turtle after these moves."""
    return play(state, *moves).turtles[1]


def lobby(settings, seats, seed="meadow", play_seed=None):
    state = GAME.new(GAME.plan(settings, seed, play_seed or seed))
    for seat in seats:
        state = GAME.join(state, seat, Role.STUDENT)
    return state


def under_way(settings, seats, rounds=0, seed="meadow"):
    """A generated season in which nobody has chosen anything, after this many closed rounds."""
    return play(GAME.start(lobby(settings, seats, seed)), *[""] * (rounds + 1))
