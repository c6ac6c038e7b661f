"""Who begins, a throw, and passing the dice on."""

from dataclasses import replace

from games.contract import Phase, Role
from games.race import board
from games.race.board import BEACH, Dice
from games.race.state import State, Turn

RECENT_THROWS = 6


def begin(state: State) -> State:
    """Everyone throws once and the highest begins. Those tied throw again."""
    opening: list[dict[int, Dice]] = []
    tied = [player.seat for player in state.present]
    while len(tied) > 1:
        throws = {seat: state.plan.dice("opening", seat, len(opening)) for seat in tied}
        highest = max(map(sum, throws.values()))
        tied = [seat for seat in tied if sum(throws[seat]) == highest]
        opening.append(throws)
    state = replace(state, phase=Phase.PLAY, round=0, opening=tuple(opening), beginner=tied[0])
    # A pawn that comes from another table may have a turn to miss.
    return pass_on(state, after=tied[0] - 1)


def take(state: State, seat: int, typed: Dice | None, auto: bool) -> State:
    """The app's dice are keyed by the seat's own count of throws, so no neighbour changes them."""
    player = state.players[seat]
    dice = typed or state.plan.dice("throw", seat, player.throws)
    thrown = board.throw(player.square, *dice)
    state = _noted(state, Turn(state.turns + 1, seat, player.square, thrown.skip, dice, bool(typed), auto))
    player = replace(player, square=thrown.square, skip=thrown.skip, throws=player.throws + 1)
    state = state.with_player(player)
    return finish(state, seat) if thrown.square == BEACH else pass_on(state, after=seat)


def pass_on(state: State, after: int) -> State:
    """Opens a new round for the next seat that may throw, counting down missed turns on the way."""
    while present := state.present:
        player = next((player for player in present if player.seat > after), present[0])
        if not player.skip:
            return replace(state, actor=player.seat, round=state.round + 1)
        player = replace(player, skip=player.skip - 1, missed=player.missed + 1)
        missed = Turn(state.turns + 1, player.seat, player.square, player.skip)
        state, after = _noted(state.with_player(player), missed), player.seat
    return replace(state, actor=None, round=state.round + 1)


def finish(state: State, winner: int | None) -> State:
    round = state.round + 1 if state.phase is Phase.PLAY else state.round
    return replace(state, phase=Phase.OVER, round=round, actor=None, winner=winner)


def _noted(state: State, turn: Turn) -> State:
    turns = (*state.recent, turn)
    throws = [place for place, turn in enumerate(turns) if turn.dice]
    # Computer pawns throw at once, and must not wipe a person's throw before it is read.
    people = [place for place in throws if state.players[turns[place].seat].role is not Role.COMPUTER]
    first = min([*throws[-RECENT_THROWS:], *people[-1:]], default=0)
    return replace(state, recent=turns[first:], unrecorded=(*state.unrecorded, turn))
