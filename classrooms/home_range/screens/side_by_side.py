"""The worlds of one leg on the dashboard and the projector: their maps, a running tally, and the hatching."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from classrooms.common.numbers import decimal
from classrooms.home_range.screens import board, outcomes, shared, worlds
from classrooms.home_range.screens.tally import Tally
from classrooms.home_range.sequences import kinds
from classrooms.live.picture import Audience, Parts
from classrooms.live.stage import Playing, Stage
from classrooms.models import World
from classrooms.room.screens.fragments import fragment
from games.contract import Phase
from games.home_range import generations
from games.home_range.fair_test import Measure
from games.home_range.game import load_plan
from games.home_range.landscape import Landscape
from games.home_range.settings import Settings
from games.home_range.state import State, new_state
from games.home_range.turtle import End

_STILL_ALIVE = (None, End.SURVIVED, End.STOPPED)


def as_one(states: Sequence[State]) -> State:
    """All their turtles and news, for what is told of the class as a whole."""
    one, *others = sorted(states, key=lambda state: -len(state.predators))
    for other in others:
        report = one.last_round
        if report and other.last_round:
            moves, attacks = other.last_round.moves, other.last_round.attacks
            report = replace(report, moves={**report.moves, **moves}, attacks=(*report.attacks, *attacks))
        one = replace(
            one.with_turtles(*other.turtles.values()),
            happenings=(*one.happenings, *other.happenings),
            final_rounds={**one.final_rounds, **other.final_rounds},
            last_round=report,
        )
    return one


def map_of(state: State, land: Landscape) -> Parts:
    going = (t for t in state.turtles.values() if t.at and t.end in _STILL_ALIVE)
    hunted = {predator.at for predator in state.predators}
    badges = (
        board.crowd(land, at, crowd, large=at not in hunted) for at, crowd in board.crowds(going).items()
    )
    return {
        "land": board.pushed_ground(land),
        "animals": board.pushed_layer(land, shared.dangers(state, land), shared.news_marks(state.news, land)),
        "crowds": board.pushed_layer(land, *badges, shared.blows(state, land)),
    }


def leg_of_the_class(stage: Stage) -> str:
    if not (stage.season.sequence and stage.together):
        return ""
    return worlds.leg_name(stage.season, stage.world_of(stage.together[0]).leg)


def parts(stage: Stage, audience: Audience) -> Parts:
    season, hatching = stage.season, kinds.is_generations(stage.season)
    if season.ended_at and not season.lesson:
        return {}
    if hatching and all(playing.status.phase is Phase.LOBBY for playing in stage.together):
        nests = [_nest(stage, playing) for playing in stage.together]
        steers = audience is Audience.DASHBOARD and not stage.together[0].state.settings.building
        return {
            "worlds": fragment("home_range/worlds/hatching.html", season=season, nests=nests, steers=steers)
        }
    shown = [(stage.world_of(playing), playing.state) for playing in stage.together] or _openings(stage)
    if len(shown) == 1:
        return {}
    sides = stage.once("sides", lambda: [_side(stage, world, state) for world, state in shown])
    return {"worlds": fragment("home_range/worlds/side_by_side.html", sides=sides)}


def _openings(stage: Stage) -> list[tuple[World, State]]:
    """At their own pace there is no one state to show."""
    first = (world for world in stage.worlds.values() if world.leg == 1)
    return [(world, replace(new_state(load_plan(world.plan)), predators=())) for world in first]


def _side(stage: Stage, world: World, state: State) -> dict[str, object]:
    ours = Tally.of(stage, state)
    side: dict[str, object] = {
        "label": world.label,
        "name": worlds.name_of(stage, world),
        "parts": map_of(state, state.land) if state.land else None,
        "going": ours.going,
        "is_over": state.phase is Phase.OVER,
        "all": ours.counted,
    }
    if kinds.is_fair_test(stage.season):
        side |= {"tally": _tally(stage, world.label), "is_second_half": world.leg > 1}
    elif ours.turtles:
        side["tally"] = _("Mean boldness: %(mean)s") % {"mean": decimal(ours.mean_boldness)}
    return side


def _tally(stage: Stage, label: str) -> str:
    """The test's own measure, over both halves so far."""
    first = (Settings.from_json(world.settings) for world in stage.worlds.values() if world.leg == 1)
    measure = Measure.fixed_by(*first)
    own = [playing for playing in stage.matches.values() if stage.world_of(playing).label == label]
    everyone = [outcomes.as_it_stands(stage, seat) for playing in own for seat in playing.seats.values()]
    group = outcomes.group_on_show(stage)
    turtles = [one.counted for one in everyone if one.counted and one.group is group]
    numbers = measure.of(turtles)._asdict()
    if not any(history.steps for history in turtles):
        return ""
    if measure is Measure.TRAPPED:
        return _("Trapped on %(part)d of %(whole)d moves") % numbers
    if measure is Measure.EGGS:
        return _("Eggs: %(part)d, from %(whole)d turtles") % numbers
    lost = sum(history.end.is_loss for history in turtles)
    return _("Lost so far: %(part)d of %(whole)d") % {"part": lost, "whole": len(turtles)}


def _nest(stage: Stage, playing: Playing) -> dict[str, object]:
    state: State = playing.state
    young, world = generations.population(state), stage.world_of(playing)
    return {
        "label": world.label,
        "name": worlds.name_of(stage, world),
        "young": [playing.seats[one.seat].name for one in young],
        "hunted": bool(state.predators),
    }
