"""Home Range as an oTree live page, written to be as quick as oTree allows.

The state stays in memory between moves, a move is answered to its mover alone, and a push is a little
JSON for a script to draw. As on our own server, each move is saved, and the state once a round.
"""

import json
from typing import Any

from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession, ExtraModel, Page, models

from games.contract import Choice, Json, Phase, Role
from games.home_range.game import HomeRange
from games.home_range.movement import Kind
from games.home_range.state import State

GAME = HomeRange()
_states: dict[int, State] = {}


class C(BaseConstants):
    NAME_IN_URL = "home_range"
    PLAYERS_PER_GROUP = None
    NUM_ROUNDS = 1


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    moved = models.IntegerField(initial=0)


class Player(BasePlayer):
    move = models.StringField()
    moved_in = models.IntegerField(initial=-1)


class Closing(ExtraModel):
    """Apart from the group, which oTree reads for every message."""

    group = models.Link(Group)
    choices = models.LongStringField()
    state = models.LongStringField()


def creating_session(subsession: Subsession) -> None:
    config = subsession.session.config
    state = GAME.new(GAME.plan(json.loads(config["rules"]), config["seed"], config["seed"]))
    for player in subsession.get_players():
        state = GAME.join(state, player.id_in_group, Role.STUDENT)
    _states[subsession.session.id] = GAME.start(state)


class Play(Page):
    @staticmethod
    def live_method(player: Player, sent: Json) -> dict[int, Any]:
        state, seat, group = _states[player.session_id], player.id_in_group, player.group
        if "move" not in sent:
            return {seat: _view(state, seat, {})}
        if sent["round"] != state.round:
            return {seat: {"saved": False}}
        GAME.act(state, seat, Choice(sent["move"]))
        group.moved += player.moved_in != state.round
        player.move, player.moved_in = sent["move"], state.round
        if group.moved < len(GAME.status(state).actors):
            return {seat: {"saved": True}}
        state = _states[player.session_id] = _close(group, state)
        shared = {"call": state.call, "predators": [predator.at for predator in state.predators]}
        return {number: _view(state, number, shared) for number in state.turtles}


def _close(group: Group, before: State) -> State:
    moved = [player for player in group.get_players() if player.moved_in == before.round]
    moves = {player.id_in_group: player.move for player in moved}
    state: State = GAME.close(before, {seat: Choice(move) for seat, move in moves.items()}).state
    Closing.create(group=group, choices=json.dumps(moves), state=json.dumps(GAME.dump(state)))
    group.moved = 0
    return state


def _view(state: State, seat: int, shared: Json) -> Json:
    turtle, moves = state.turtles[seat], []
    if state.phase is Phase.PLACE:
        moves = [f"settle:{at}" for at in state.land_of(turtle).tiles]
    elif turtle.in_play:
        moves = [str(move) for move in state.moves_of(turtle) if move.kind is not Kind.CROSS]
    own = {"seat": seat, "at": turtle.at, "lives": turtle.lives, "eggs": turtle.eggs, "moves": moves}
    return {**shared, **own, "round": state.round}


page_sequence = [Play]
