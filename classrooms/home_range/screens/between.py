"""A student's screen in a season of several legs: their world, their next turtle, and their own results."""

from collections.abc import Mapping
from typing import NamedTuple

from classrooms.home_range.screens import outcomes, stories, words, worlds
from classrooms.home_range.screens.outcomes import Outcome
from classrooms.home_range.sequences import kinds
from classrooms.live import legs_played, seating
from classrooms.live.picture import Parts
from classrooms.live.stage import Playing, Stage
from classrooms.models import Player, Seat
from classrooms.room import pacer
from classrooms.room.screens.fragments import fragment, hole, stencil
from games.contract import Phase, Role
from games.home_range.turtle import Turtle


class Played(NamedTuple):
    leg: str
    world: str
    outcome: Outcome


def parts(stage: Stage, playing: Playing, seat: Seat, player: Player) -> Parts:
    """They take the place of those of a plain season."""
    world, phase = stage.world_of(playing), playing.status.phase
    name = worlds.name_of(stage, world) if worlds.is_dealt(stage) else ""
    banner = _banner(world.label if name else "", bool(name))
    found: Parts = {"world": banner.filled({"leg": worlds.leg_name(stage.season, world.leg), "name": name})}
    if phase is Phase.LOBBY and world.leg > 1:
        found |= _before_the_next(stage, playing, seat, player)
    elif phase is Phase.OVER:
        goes_on = seating.may_go_on_alone(stage, player) and not player.removed
        goes_on = goes_on and pacer.of(stage.season).may_play(
            stage, legs_played.left(stage, player)[0], player
        )
        context = {"season": stage.season, "played": _played(stage, player), "goes_on": goes_on, "seat": seat}
        found["task"] = fragment(
            "home_range/worlds/ending.html", **context, fair_test=kinds.is_fair_test(stage.season)
        )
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
            found.append(
                Played(worlds.leg_name(stage.season, world.leg), worlds.name_of(stage, world), outcome)
            )
    return found


def _before_the_next(stage: Stage, playing: Playing, seat: Seat, player: Player) -> Parts:
    turtle: Turtle = playing.state.turtles[seat.number]
    last = next(reversed(_played(stage, player)), None)
    lines = []
    if last:
        before = stage.matches[last.outcome.seat.match_id].state
        lines = stories.whole_season(before, before.turtles[last.outcome.seat.number], last.outcome)
    parent = next(
        (
            (other.seats[turtle.parent], other.state.turtles[turtle.parent])
            for other in stage.matches.values()
            if turtle.parent and turtle.parent in other.seats
        ),
        None,
    )
    scene = fragment(
        "home_range/worlds/between.html",
        last=last,
        lines=lines,
        name=seat.name,
        boldness=turtle.boldness,
        temperament=words.TEMPERAMENTS[turtle.temperament],
        parent=parent and {"name": parent[0].name, "boldness": parent[1].boldness},
        hatched=kinds.is_generations(stage.season),
        swapped=kinds.is_fair_test(stage.season),
        world=worlds.name_of(stage, stage.world_of(playing)),
    )
    return {"scene": scene}
