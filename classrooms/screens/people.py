"""The teacher's list of who is here, and whom the class waits for. It has real names."""

from collections.abc import Mapping
from functools import partial
from html import escape

from django.utils.safestring import mark_safe

from classrooms.live import presence, waiting
from classrooms.live.picture import Picture
from classrooms.live.seating import latest_seat
from classrooms.live.stage import Scene, Stage
from classrooms.models import Player, Seat
from classrooms.screens.contract import Screens
from classrooms.screens.fragments import Facts, address, fragment, hole, stencil
from games.contract import Role

NAMES_AWAITED = 40
"""The list of whom the class waits for ends here."""


def register(scene: Scene, screens: Screens) -> Picture:
    stage = scene.stage
    offline = set() if stage.season.ended_at else presence.offline_players(stage.season.pk)
    awaited = {
        seat.number
        for playing in stage.together
        for seat in waiting.awaited(playing.seats.values(), playing.status, scene.chosen)
    }
    rows, waiting_for = [], []
    for player in sorted(stage.players.values(), key=lambda player: (player.removed, player.name.casefold())):
        seat = latest_seat(stage, player)
        state = _state(scene, seat, player, seat.number in awaited)
        playing = stage.matches[seat.match_id]
        # Kept with the match, so that a turn at one table redraws no row of another.
        facts = state, player.pk in offline
        rows.append(
            playing.once(("row", seat.number, *facts), partial(_row, stage, screens, seat, player, *facts))
        )
        if state == "awaited":
            waiting_for.append(player.name)
    for playing in stage.together:
        for seat in playing.seats.values():
            if seat.role == Role.COMPUTER:
                rows.append(playing.once(("row", seat.number), partial(_row, stage, screens, seat)))
    return Picture(
        {
            "people": mark_safe("".join(rows)) or stage.once("nobody", lambda: fragment("room/nobody.html")),
            "awaited": _awaited(waiting_for) if waiting_for else "",
            "claims": stage.once("claims", lambda: _claims(stage)) if stage.claims else "",
        }
    )


def _state(scene: Scene, seat: Seat, player: Player, awaited: bool) -> str:
    if player.removed:
        return "removed"
    if seat.number in scene.chosen:
        return "chosen"
    if waiting.plays_without(scene.stage.matches[seat.match_id], seat):
        return "away"
    return "awaited" if awaited else ""


def _row(
    stage: Stage,
    screens: Screens,
    seat: Seat,
    player: Player | None = None,
    state: str = "",
    offline: bool = False,
) -> str:
    playing = stage.matches[seat.match_id]
    match, code, standing = playing.match, stage.season.code, screens.standing(playing, seat)
    shape = _row_stencil(
        seat.role,
        (match.attempt, match.table > 0),
        player.extra_time if player else None,
        bool(standing),
        state=state,
        offline=offline and not match.is_over,
        catching_up=match.solo and not stage.season.self_paced,
    )
    values: dict[str, object] = {"turtle": seat.name, "standing": standing}
    if player:
        values |= {"name": player.name, "pk": player.pk, "details": address("person", code, player.pk)}
        values["undo"] = address("remove", code, player.pk) if player.removed else ""
    return shape.filled(values)


@stencil("room/person.html")
def _row_stencil(
    role: str, match: tuple[int, bool], extra_time: bool | None, has_standing: bool, **facts: object
) -> Mapping[str, object]:
    """`extra_time` is None for a computer turtle."""
    attempt, at_table = match
    player = Facts(pk=hole("pk"), name=hole("name"), extra_time=extra_time)
    return {
        **facts,
        "match": Facts(attempt=attempt, table=at_table),
        "seat": Facts(role=role, name=hole("turtle")),
        "player": None if extra_time is None else player,
        "standing": hole("standing") if has_standing else "",
        "details": hole("details"),
        "undo": hole("undo"),
    }


def _awaited(names: list[str]) -> str:
    listed = ", ".join(f"<bdi>{escape(name)}</bdi>" for name in names[:NAMES_AWAITED])
    return _awaited_stencil(len(names) > NAMES_AWAITED).filled({"names": mark_safe(listed)})


@stencil("room/awaited.html")
def _awaited_stencil(more: bool) -> Mapping[str, object]:
    return {"names": hole("names"), "more": more}


def _claims(stage: Stage) -> str:
    players = {claim: stage.players[claim.player_id] for claim in stage.claims}
    claims = [(claim, player, latest_seat(stage, player)) for claim, player in players.items()]
    return fragment("room/claims.html", season=stage.season, claims=claims)
