"""Sitting down, getting up and choosing a pawn. Whoever is at the table, play goes on."""

from dataclasses import replace

from games.contract import IllegalMove, Phase, Role
from games.race import turn
from games.race.settings import MAX_PLAYERS
from games.race.state import Pawn, Player, State


def join(state: State, seat: int, role: Role) -> State:
    """A latecomer begins at the start, and throws when the dice next reach their seat."""
    if state.phase is Phase.OVER:
        raise IllegalMove("over", "the race is over")
    if seat in state.players:
        return come_back(state, seat)
    return _seated(state, Player(seat, role, _dealt_pawn(state, seat)))


def leave(state: State, seat: int) -> State:
    if state.phase is Phase.OVER:
        return state
    state = state.with_player(replace(state.players[seat], left=True))
    return turn.pass_on(state, after=seat) if seat == state.actor else state


def come_back(state: State, seat: int) -> State:
    """To the same square, with the same turns to miss. Raises IllegalMove if the table has filled."""
    player = state.players[seat]
    if state.phase is Phase.OVER or not player.left:
        return state
    pawn = player.pawn if player.pawn in state.free_pawns else _dealt_pawn(state, seat)
    return _seated(state, replace(player, left=False, pawn=pawn))


def choose_pawn(state: State, player: Player, name: str) -> State:
    if name not in list(Pawn):
        raise IllegalMove("unknown_pawn", f"there is no pawn {name!r}; choose from {', '.join(Pawn)}")
    if name != player.pawn and name not in state.free_pawns:
        raise IllegalMove("pawn_taken", f"someone at this table already has the {name}", pawn=name)
    return state.with_player(replace(player, pawn=Pawn(name)))


def go_on_from(state: State, seat: int, pawn: Pawn, square: int, skip: int) -> State:
    """Where a table broke up. A new race has a new opening throw."""
    player = state.players[seat]
    return state.with_player(
        replace(player, pawn=pawn if pawn in state.free_pawns else player.pawn, square=square, skip=skip)
    )


def _seated(state: State, player: Player) -> State:
    _check_room(state)
    state = state.with_player(player)
    deserted = state.phase is Phase.PLAY and state.actor is None
    return turn.pass_on(state, after=player.seat) if deserted else state


def _dealt_pawn(state: State, seat: int) -> Pawn:
    """The pawn of someone who has left is dealt last, as they may come back."""
    _check_room(state)
    used = {player.pawn for player in state.players.values()}
    return min(state.plan.chance.ranked(state.free_pawns, "pawn", seat), key=lambda pawn: pawn in used)


def _check_room(state: State) -> None:
    if len(state.present) >= MAX_PLAYERS:
        raise IllegalMove("table_full", f"a table seats at most {MAX_PLAYERS} players", limit=MAX_PLAYERS)
