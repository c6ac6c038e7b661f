"""The record of a race: enough to check every ruling, and no names."""

from games.contract import Json
from games.race.state import Player, State, Turn

FORMAT = 1
RULES_VERSION = 1


def race_record(state: State, outcomes: list[Json]) -> Json:
    """Seats that left without taking any part stay out. `winner` is None if the race was stopped."""
    at_opening = state.opening[0] if state.opening else {}
    return {
        "format": FORMAT,
        "rules_version": RULES_VERSION,
        "game": "race",
        "seed": state.plan.seed,
        "play_seed": state.plan.play_seed,
        "settings": state.plan.settings.to_json(),
        "seats": [
            _seat(player, late=bool(at_opening) and player.seat not in at_opening)
            for player in state.players.values()
            if player.seat in at_opening or player.throws or not player.left
        ],
        "opening": [
            [{"seat": seat, "dice": list(dice)} for seat, dice in sorted(throws.items())]
            for throws in state.opening
        ],
        "beginner": state.beginner,
        "turns": [turn for outcome in outcomes for turn in outcome["turns"]],
        "winner": state.winner,
    }


def outcome(turns: tuple[Turn, ...]) -> Json:
    return {"turns": [_turn(turn) for turn in turns]} if turns else {}


def _seat(player: Player, late: bool) -> Json:
    return {
        "seat": player.seat,
        "role": player.role.value,
        "pawn": player.pawn.value,
        "square": player.square,
        "throws": player.throws,
        "missed": player.missed,
        "late": late,
        "left": player.left,
    }


def _turn(turn: Turn) -> Json:
    """A missed turn has the same keys as a throw, so that turns make a tidy table."""
    thrown = turn.throw
    stayed = {"square": turn.origin, "skip": turn.skip, "path": [], "bounced": False, "met": []}
    return {
        "number": turn.number,
        "seat": turn.seat,
        "from": turn.origin,
        "dice": list(turn.dice) if turn.dice else None,
        "typed": turn.typed,
        "auto": turn.auto,
        **(thrown.to_json() if thrown else stayed),
        "hazard": thrown.hazard.value if thrown and thrown.hazard else None,
    }
