"""The season record: enough to check every ruling, and no names."""

from games.contract import Json
from games.home_range.moving import Moved
from games.home_range.state import Happening, Report, State
from games.home_range.turtle import Turtle, turtle_id

FORMAT = 1
RULES_VERSION = 1


def season_record(state: State, rounds: list[Json]) -> Json:
    plan = state.plan
    return {
        "format": FORMAT,
        "rules_version": RULES_VERSION,
        "seed": plan.seed,
        "play_seed": plan.play_seed,
        "settings": plan.stored_settings,
        "calls": [call.value for call in plan.deck],
        **({"landscape": plan.landscape.to_json()} if plan.landscape else {}),
        "predators": [{"kind": predator.kind.value, "at": predator.at} for predator in plan.predators],
        "turtles": [_turtle(state, turtle) for turtle in state.turtles.values() if turtle.start],
        "rounds": rounds,
    }


def round_record(state: State, report: Report | None) -> Json:
    """The round that has just closed. One that was stopped before its moves has no report."""
    report = report or Report(state.round, {}, (), ())
    return {
        "events": [_event(happening) for happening in state.news],
        "moves": [_move(moved) for moved in report.moves.values()],
        "attacks": [
            {"predator": a.predator, "turtle": turtle_id(a.seat), "roll": a.roll, "result": a.result.value}
            for a in report.attacks
        ],
        "wander": [{"rolls": list(wander.rolls), "at": wander.path[-1]} for wander in report.wanders],
        "turtles": {turtle.id: turtle.condition() for turtle in state.turtles.values() if turtle.start},
    }


def _turtle(state: State, turtle: Turtle) -> Json:
    # The events of rounds that closed before a range was laid don't list it, so their marks show here.
    missed = [
        h.own_changes[turtle.seat]
        for h in state.happenings
        if turtle.design and h.round < turtle.joined_round
    ]
    return {
        "id": turtle.id,
        "role": turtle.role.value,
        "joined_round": turtle.joined_round,
        "temperament": turtle.temperament.value,
        "boldness": turtle.boldness,
        "start": turtle.start,
        **({"parent": turtle_id(turtle.parent)} if turtle.parent else {}),
        **({"stands_for": turtle.stands_for.value} if turtle.stands_for else {}),
        **({"landscape": turtle.design.to_json()} if turtle.design else {}),
        **({"landscape_on_joining": missed[-1].after.to_json()} if missed else {}),
    }


def _event(happening: Happening) -> Json:
    shared = happening.change
    own = {turtle_id(seat): change for seat, change in happening.own_changes.items()}
    return {
        "name": happening.event.value,
        "patch": list(shared.patch) if shared else {id: list(own[id].patch) for id in own},
        "rolls": {turtle_id(seat): effect.roll for seat, effect in happening.effects.items() if effect.roll},
        "landscape": shared.after.to_json() if shared else {id: own[id].after.to_json() for id in own},
    }


def _move(moved: Moved) -> Json:
    rolls = {"crossing": list(moved.crossing), "parasite": moved.parasite, "disease": moved.disease}
    return {
        "turtle": turtle_id(moved.seat),
        "kind": moved.kind.value,
        "to": moved.to,
        "auto": moved.auto,
        "rolls": {name: roll for name, roll in rolls.items() if roll},
    }
