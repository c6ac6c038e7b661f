"""A student's screen in a season of several legs: their world, their next turtle, and their own results."""

from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from classrooms.common.numbers import decimal
from classrooms.home_range.screens import outcomes, stories, words, worlds
from classrooms.home_range.screens.outcomes import Outcome
from classrooms.home_range.sequences import kinds
from classrooms.live import legs_played, seating
from classrooms.live.picture import Parts
from classrooms.live.stage import Playing, Stage
from classrooms.live.stencils import hole
from classrooms.models import Player, Seat
from classrooms.room import pacer
from classrooms.room.screens.fragments import fragment, stencil
from games.contract import Phase, Role
from games.home_range import generations
from games.home_range.turtle import Turtle


class Played(NamedTuple):
    leg: str
    world: str
    outcome: Outcome
    mean_boldness: str
    """Of a population that they played alone."""


def parts(stage: Stage, playing: Playing, seat: Seat, player: Player) -> Parts:
    """They take the place of those of a plain season."""
    world, phase = stage.world_of(playing), playing.status.phase
    name = worlds.name_of(stage, world) if worlds.is_dealt(stage) else ""
    banner = _banner(world.label if name else "", bool(name))
    found: Parts = {"world": banner.filled({"leg": worlds.leg_name(stage.season, world.leg), "name": name})}
    if phase is Phase.LOBBY and world.leg > 1:
        found |= _before_the_next(stage, playing, seat, player)
        if playing.match.solo:
            may_start = pacer.of(stage.season).may_play(stage, world.leg, player) and not player.removed
            found["task"] = fragment(
                "home_range/worlds/ready.html", season=stage.season, seat=seat, may_start=may_start
            )
    elif phase is Phase.OVER:
        goes_on = seating.may_go_on_alone(stage, player) and not player.removed
        goes_on = goes_on and pacer.of(stage.season).may_play(
            stage, legs_played.left(stage, player)[0], player
        )
        context = {"season": stage.season, "played": _played(stage, player), "goes_on": goes_on, "seat": seat}
        kind = {"fair_test": kinds.is_fair_test(stage.season), "hatches": kinds.is_generations(stage.season)}
        found["task"] = fragment("home_range/worlds/ending.html", **context, **kind)
    return found


@stencil("home_range/worlds/banner.html")
def _banner(label: str, named: bool) -> Mapping[str, object]:
    return {"label": label, "leg": hole("leg"), "name": hole("name") if named else ""}


def _played(stage: Stage, player: Player) -> list[Played]:
    seats, found = stage.seats_of(player), []
    # What they have caught up on takes the place of the turtles that played without them.
    for seat in legs_played.tries(stage, player) if stage.matches[seats[-1].match_id].match.solo else seats:
        playing = stage.matches[seat.match_id]
        outcome = (
            outcomes.so_far(stage, seat) if playing.match.is_over and seat.role != Role.HATCHLING else None
        )
        if outcome and outcome.history:
            world = stage.world_of(playing)
            told = worlds.leg_name(stage.season, world.leg), worlds.name_of(stage, world)
            found.append(Played(*told, outcome, _mean_boldness(stage, playing)))
    return found


def _mean_boldness(stage: Stage, playing: Playing) -> str:
    turtles = generations.population(playing.state)
    is_shown = turtles and playing.match.solo and kinds.is_generations(stage.season)
    return decimal(fmean(one.boldness for one in turtles)) if is_shown else ""


def _parent(stage: Stage, turtle: Turtle, player: Player) -> dict[str, object] | None:
    """It has a name, unless the computer played it for someone alone."""
    for seat in reversed(stage.seats_of(player)):
        playing = stage.matches[seat.match_id]
        if playing.match.solo and turtle.parent and turtle.parent in playing.state.turtles:
            own = playing.seats.get(turtle.parent)
            return {"name": own and own.name, "boldness": playing.state.turtles[turtle.parent].boldness}
    for playing in stage.matches.values():
        if own := playing.seats.get(turtle.parent or 0):
            return {"name": own.name, "boldness": playing.state.turtles[own.number].boldness}
    return None


def _before_the_next(stage: Stage, playing: Playing, seat: Seat, player: Player) -> Parts:
    turtle: Turtle = playing.state.turtles[seat.number]
    last = next(reversed(_played(stage, player)), None)
    lines = []
    if last:
        before = stage.matches[last.outcome.seat.match_id].state
        lines = stories.whole_season(before, before.turtles[last.outcome.seat.number], last.outcome)
    scene = fragment(
        "home_range/worlds/between.html",
        last=last,
        lines=lines,
        name=seat.name,
        boldness=turtle.boldness,
        temperament=words.TEMPERAMENTS[turtle.temperament],
        parent=_parent(stage, turtle, player),
        hatched=kinds.is_generations(stage.season),
        swapped=kinds.is_fair_test(stage.season),
        world=worlds.name_of(stage, stage.world_of(playing)),
    )
    return {"scene": scene}
