"""A player's screen. Templates get what the table has seen, and never the state, which holds the seed."""

from classrooms.common.numbers import decimal
from classrooms.live import rematches
from classrooms.live.picture import Marks, Parts, Picture
from classrooms.live.seating import latest_seat
from classrooms.live.stage import Playing, Stage
from classrooms.models import Player, Seat
from classrooms.race.screens import account, board
from classrooms.race.screens.words import PAWNS
from classrooms.room.screens import partners
from classrooms.room.screens.fragments import fragment
from games.contract import Phase, Role
from games.race.state import State


def picture(stage: Stage, playing: Playing, seat: Seat, player: Player) -> Picture:
    state: State = playing.state
    season, match, named = stage.season, playing.match, account.names(playing)
    one_device = account.is_on_one_device(playing)
    # On one device, the player is whoever has the dice.
    number = state.actor if one_device and state.actor else seat.number
    own = None if player.removed or seat.moved_on else state.players.get(number)
    has_dice = own is not None and number == state.actor
    facts = {
        "season": season,
        "match": match,
        "one_device": one_device,
        "phase": state.phase,
        "own": own,
        "has_dice": has_dice,
        "is_host": player.is_host and not match.solo,
    }
    parts = {
        **playing.once("table", lambda: _shared(state, named, match.table > 0)),
        "task": fragment(
            "race/task.html",
            **facts,
            name=seat.name,
            pawn=own and PAWNS[own.pawn],
            actor=named.get(state.actor or 0),
            actors_pawn=state.players[state.actor].pawn if state.actor else None,
            winner=named.get(state.winner or 0),
            last_turn=state.recent[-1] if state.recent else None,
            ahead=account.ahead(own.square) if own else "",
        ),
        "actions": fragment(
            "race/actions.html",
            **facts,
            seat=seat,
            is_guest=not (season.classroom_id or season.lesson or player.is_host),
            typed=state.plan.settings.dice == "typed",
            may_rematch=match.table and rematches.players_may_ask(season),
        ),
        "players": fragment("race/players.html", **facts, rows=standings(state, named)),
        "who": _who(stage, player) if season.classroom_id else "",
        "picker": "",
        "host": _host(stage, state) if facts["is_host"] else "",
    }
    if own and not own.throws and not one_device and state.phase is not Phase.OVER:
        choices = [(pawn, name, pawn in state.free_pawns) for pawn, name in PAWNS.items()]
        parts["picker"] = fragment("race/picker.html", choices=choices, own=own)
    marks: Marks = {"at": own.square} if own else {}
    return Picture(parts, {**marks, "actor": number} if has_dice else marks)


def standings(state: State, named: dict[int, str]) -> list[dict[str, object]]:
    """In the order of play."""
    last_throws = state.last_throws
    return [
        {
            "player": player,
            "name": named[player.seat],
            "pawn": PAWNS[player.pawn],
            "turn": last_throws.get(player.seat),
            "is_next": player.seat == state.actor,
            "has_won": player.seat == state.winner,
        }
        for player in state.present
    ]


def _who(stage: Stage, player: Player) -> str:
    here = (one for one in stage.team_of(player) if one.browser == player.browser)
    return fragment("race/who.html", season=stage.season, player=player, names=partners.names(here, player))


def _shared(state: State, named: dict[int, str], at_table: bool) -> Parts:
    told = account.recent(state, named)
    # Computer pawns throw at once, so theirs follow the last person's throw and don't replace it.
    last = next((n for n, one in enumerate(told) if one.player.role is not Role.COMPUTER), 0)
    since, earlier = told[:last], told[last + 1 :]
    return {
        "pawns": board.pawns(state),
        "story": fragment("race/story.html", since=since, last=told[last]) if told else "",
        "earlier": fragment("race/earlier.html", throws=earlier) if earlier else "",
        "opening": _opening(state, named),
        # A race against the computer may have begun halfway.
        "figures": _figures(state) if state.winner and at_table else "",
    }


def _opening(state: State, named: dict[int, str]) -> str:
    """It stays until everyone has had a turn, as a quick first throw would wipe it unread."""
    if state.phase is not Phase.PLAY or state.turns >= len(state.opening[0]):
        return ""
    rounds = [
        [(state.players[seat], named[seat], dice, sum(dice)) for seat, dice in throws.items()]
        for throws in state.opening
    ]
    return fragment("race/opening.html", rounds=rounds, beginner=named[state.beginner or 0])


def _figures(state: State) -> str:
    from games.race.odds import expected

    players = len(state.opening[0])
    usual = decimal(expected(players).turns)
    return fragment("race/figures.html", turns=state.turns, players=players, usual=usual)


def _host(stage: Stage, state: State) -> str:
    guests = [(one, latest_seat(stage, one)) for one in stage.players.values() if not one.is_host]
    return fragment("race/host.html", season=stage.season, phase=state.phase, guests=guests)
