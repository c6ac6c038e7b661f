"""Save the Turtle, as the live loop sees it. A match is one table, and a round is one player's throw."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from pydantic import TypeAdapter

from games.contract import Choice, Closed, IllegalMove, Json, Phase, Role, Status
from games.race import record, seating, turn
from games.race.board import Dice
from games.race.settings import MIN_PLAYERS, Plan, Settings
from games.race.state import Pawn, State

_PLAN = TypeAdapter(Plan)
_STATE = TypeAdapter(State)


class Race:
    rules_version = record.RULES_VERSION

    def plan(self, settings: Json, seed: str, play_seed: str) -> Json:
        stored: Json = _PLAN.dump_python(Plan(Settings.from_json(settings), seed, play_seed), mode="json")
        return stored

    def new(self, plan: Json) -> State:
        return State(_PLAN.validate_python(plan))

    def status(self, state: State) -> Status:
        actors = frozenset(() if state.actor is None else (state.actor,))
        # The opening throw is there to be read.
        return Status(state.phase, state.round, actors, has_news=state.round == 1)

    def join(self, state: State, seat: int, role: Role) -> State:
        return seating.join(state, seat, role)

    def leave(self, state: State, seat: int) -> State:
        return seating.leave(state, seat)

    def come_back(self, state: State, seat: int) -> State:
        return seating.come_back(state, seat)

    def is_out(self, state: State, seat: int) -> bool:
        """A turtle that chokes begins again, so nobody is ever out."""
        return False

    def keepsake(self, state: State, seat: int) -> Choice:
        return Choice(f"pawn:{state.players[seat].pawn}")

    def traits(self, state: State, seat: int) -> Json:
        player = state.players[seat]
        return {"pawn": player.pawn.value, "square": player.square, "skip": player.skip}

    def with_traits(self, state: State, seat: int, traits: Json) -> State:
        return seating.go_on_from(state, seat, Pawn(traits["pawn"]), traits["square"], traits["skip"])

    def stand_in(self, state: State, seats: Collection[int]) -> State:
        for seat in seats:
            state = state.with_player(replace(state.players[seat], role=Role.COMPUTER))
        return state

    def start(self, state: State) -> State:
        if state.phase is not Phase.LOBBY:
            return state
        if len(state.present) < MIN_PLAYERS:
            raise IllegalMove("too_few_players", f"a race needs {MIN_PLAYERS} players", count=MIN_PLAYERS)
        return turn.begin(state)

    def act(self, state: State, seat: int, choice: Choice) -> State | None:
        if state.phase is Phase.OVER:
            raise IllegalMove("over", "the race is over")
        player = state.players.get(seat)
        if player is None or player.left:
            raise IllegalMove("out", "this player is not at the table")
        kind, _, name = choice.move.partition(":")
        if kind == "pawn":
            return seating.choose_pawn(state, player, name)
        if state.phase is Phase.LOBBY:
            raise IllegalMove("not_started", "the race has not started")
        if seat != state.actor:
            raise IllegalMove("not_your_turn", "it is another player's turn")
        _typed_dice(state, choice.move)
        return None

    def computer_choice(self, state: State, seat: int) -> Choice:
        return Choice("throw")

    def close(self, state: State, choices: Mapping[int, Choice]) -> Closed:
        if state.actor is None:
            return Closed(state)
        move = choices.get(state.actor, Choice()).move
        return _recorded(turn.take(state, state.actor, _typed_dice(state, move or "throw"), auto=not move))

    def stop(self, state: State) -> Closed:
        return _recorded(turn.finish(state, state.winner))

    def record(self, state: State, outcomes: list[Json]) -> Json:
        return record.race_record(state, outcomes)

    def dump(self, state: State) -> Json:
        snapshot: Json = _STATE.dump_python(state, mode="json")
        return snapshot

    def load(self, snapshot: Json) -> State:
        # A database may hand back an object's keys in any order, and seat order is the order of play.
        state = _STATE.validate_python(snapshot)
        opening = tuple(dict(sorted(throws.items())) for throws in state.opening)
        return replace(state, players=dict(sorted(state.players.items())), opening=opening)


def _recorded(state: State) -> Closed:
    return Closed(replace(state, unrecorded=()), record.outcome(state.unrecorded))


def _typed_dice(state: State, move: str) -> Dice | None:
    """None for the app's dice, which every table may use: a real die can roll under the sofa."""
    if move == "throw":
        return None
    if not move.startswith("throw:"):
        raise IllegalMove("unknown_move", f"there is no move {move!r}")
    if state.plan.settings.dice != "typed":
        raise IllegalMove("app_dice", "at this table the app throws the dice")
    if not (dice := re.fullmatch("throw:([1-6]),([1-6])", move)):
        raise IllegalMove("bad_dice", "type two dice, each from 1 to 6, such as throw:3,4")
    return int(dice[1]), int(dice[2])
