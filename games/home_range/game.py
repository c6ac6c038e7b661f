"""Home Range, as the live loop sees it."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from pydantic import TypeAdapter

from games.contract import Choice, Closed, IllegalMove, Json, Phase, Role, Status
from games.home_range import bots, design, record, round, settling
from games.home_range.movement import Kind, Move
from games.home_range.plan import Plan, make_plan
from games.home_range.settings import KEYS, Settings
from games.home_range.state import State, new_state
from games.home_range.turtle import End, Turtle

_PLAN = TypeAdapter(Plan)
_STATE = TypeAdapter(State)


_LATER_FIELDS = ("dashes_used", "fixed", "parent", "stands_for")
"""Of a turtle. A snapshot has them only where they are set, so that older logs replay to their own."""


def load_plan(plan: Json) -> Plan:
    return _PLAN.validate_python(_with_its_age(plan))


def dump_plan(plan: Plan) -> Json:
    stored: Json = _PLAN.dump_python(plan, mode="json", exclude={"newer"})
    if plan.terrain and not plan.terrain.dug:
        # Older plans lack it, and their logs must replay to their own snapshots.
        del stored["terrain"]["dug"]
    return {**stored, "settings": plan.stored_settings}


def _with_its_age(plan: Json) -> Json:
    return {**plan, "newer": [key for key in KEYS if key not in plan["settings"]]}


class HomeRange:
    rules_version = record.RULES_VERSION

    def plan(self, settings: Json, seed: str, play_seed: str) -> Json:
        return dump_plan(make_plan(Settings.from_json(settings), seed, play_seed))

    def new(self, plan: Json) -> State:
        return new_state(load_plan(plan))

    def status(self, state: State) -> Status:
        actors = state.in_play if state.phase is Phase.PLAY else []
        if state.phase is Phase.PLACE:
            actors = [turtle for turtle in state.turtles.values() if turtle.end is None]
        return Status(state.phase, state.round, frozenset(turtle.seat for turtle in actors), bool(state.news))

    def join(self, state: State, seat: int, role: Role) -> State:
        if state.phase is Phase.OVER:
            raise IllegalMove("over", "the season is over")
        return state.with_turtles(settling.new_turtle(state, seat, role))

    def traits(self, state: State, seat: int) -> Json:
        turtle = state.turtles[seat]
        return {"temperament": turtle.temperament.value, "boldness": turtle.boldness}

    def with_traits(self, state: State, seat: int, traits: Json) -> State:
        return state.with_turtles(state.turtles[seat].given(traits))

    def stand_in(self, state: State, seats: Collection[int]) -> State:
        taken = (state.turtles[seat] for seat in seats)
        return state.with_turtles(*(replace(one, role=Role.COMPUTER, stands_for=one.role) for one in taken))

    def leave(self, state: State, seat: int) -> State:
        turtle = state.turtles[seat]
        if turtle.end or state.phase is Phase.OVER:
            return state
        return state.with_turtles(turtle.ended(End.LEFT))

    def come_back(self, state: State, seat: int) -> State:
        turtle = state.turtles[seat]
        if turtle.end is not End.LEFT or state.phase is Phase.OVER:
            return state
        turtle = replace(turtle, end=None)
        if turtle.at is None and turtle.role.scored and state.round > 1:
            turtle = replace(turtle, role=Role.LATE)
        return state.with_turtles(turtle)

    def is_out(self, state: State, seat: int) -> bool:
        end = state.turtles[seat].end
        return end is not None and end.is_loss

    def start(self, state: State) -> State:
        return replace(state, phase=Phase.PLACE) if state.phase is Phase.LOBBY else state

    def act(self, state: State, seat: int, choice: Choice) -> State | None:
        turtle = state.turtles[seat]
        if state.phase is Phase.OVER:
            raise IllegalMove("over", "the season is over")
        if turtle.end:
            raise IllegalMove("out", "this turtle's season has ended")
        kind, _, name = choice.move.partition(":")
        if kind == "temperament":
            return state.with_turtles(settling.with_temperament(state, turtle, name))
        if state.phase is Phase.LOBBY:
            raise IllegalMove("not_started", "the season has not started")
        if turtle.at is not None:
            _legal_move(state, turtle, choice)
            return None
        if state.settings.building and not choice.move:
            design.from_draft(choice.draft)
            return None
        settled = settling.settle(state, turtle, choice)
        return settling.with_latecomer(state, settled) if state.phase is Phase.PLAY else None

    def computer_choice(self, state: State, seat: int) -> Choice:
        return bots.choose("careful", state, seat)

    def close(self, state: State, choices: Mapping[int, Choice]) -> Closed:
        if state.phase is Phase.LOBBY:
            raise IllegalMove("not_started", "the season has not started")
        if state.phase is Phase.OVER:
            raise IllegalMove("over", "the season is over")
        if state.phase is Phase.PLACE:
            return Closed(round.open_next(_settle_everyone(state, choices)))
        chosen = [turtle for turtle in state.in_play if choices.get(turtle.seat, Choice()).move]
        state = round.resolve(state, {t.seat: _legal_move(state, t, choices[t.seat]) for t in chosen})
        outcome = record.round_record(state, state.last_round)
        return Closed(state if state.phase is Phase.OVER else round.open_next(state), outcome)

    def stop(self, state: State) -> Closed:
        stopped = round.finish(state, End.STOPPED)
        return Closed(stopped, record.round_record(stopped, None) if state.phase is Phase.PLAY else {})

    def record(self, state: State, outcomes: list[Json]) -> Json:
        return record.season_record(state, outcomes)

    def dump(self, state: State) -> Json:
        snapshot: Json = _STATE.dump_python(state, mode="json", exclude={"plan"})
        snapshot["plan"] = dump_plan(state.plan)
        for turtle in snapshot["turtles"].values():
            for key in _LATER_FIELDS:
                if not turtle[key]:
                    del turtle[key]
        return snapshot

    def load(self, snapshot: Json) -> State:
        # Storage need not keep the order of an object's keys, so the turtles go back into seat order.
        return _STATE.validate_python({**snapshot, "plan": _with_its_age(snapshot["plan"])}).with_turtles()


def _settle_everyone(state: State, choices: Mapping[int, Choice]) -> State:
    def settled(turtle: Turtle, choice: Choice) -> Turtle:
        if choice.move:
            return settling.settle(state, turtle, choice)
        return settling.settle_automatically(state, turtle, choice.draft)

    waiting = [turtle for turtle in state.turtles.values() if turtle.end is None]
    return state.with_turtles(*(settled(turtle, choices.get(turtle.seat, Choice())) for turtle in waiting))


def _legal_move(state: State, turtle: Turtle, choice: Choice) -> Move:
    for move in state.moves_of(turtle):
        if str(move) == choice.move:
            return move
    if choice.move == str(Move(Kind.WAIT, turtle.square)):
        raise IllegalMove("not_trapped", "only a trapped turtle may wait")
    raise IllegalMove("out_of_reach", f"{choice.move!r} does not answer this call from {turtle.at}")
