"""The teacher's list of who is here, and whom the class waits for. It has real names."""

from functools import partial

from django.utils.safestring import mark_safe

from classrooms.live import presence, waiting
from classrooms.live.picture import Picture
from classrooms.live.seating import latest_seat
from classrooms.live.stage import Scene, Stage
from classrooms.models import Player, Seat
from classrooms.screens.contract import Screens
from classrooms.screens.fragments import fragment
from games.contract import Role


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
        draw = partial(_row, stage, screens, seat, player, state, player.pk in offline)
        # Kept with the match, so that a turn at one table redraws no row of another.
        once = stage.matches[seat.match_id].once
        rows.append(once(("row", seat.number, state, player.pk in offline), draw))
        if state == "awaited":
            waiting_for.append(player.name)
    for playing in stage.together:
        for seat in playing.seats.values():
            if seat.role == Role.COMPUTER:
                rows.append(stage.once(("row", seat.number), partial(_row, stage, screens, seat)))
    return Picture(
        {
            "people": mark_safe("".join(rows)) or stage.once("nobody", lambda: fragment("room/nobody.html")),
            "awaited": fragment("room/awaited.html", names=waiting_for) if waiting_for else "",
            "claims": stage.once("claims", lambda: _claims(stage)),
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
    return fragment(
        "room/person.html",
        season=stage.season,
        match=playing.match,
        seat=seat,
        player=player,
        state=state,
        offline=offline and not playing.match.is_over,
        standing=screens.standing(playing, seat),
    )


def _claims(stage: Stage) -> str:
    players = {claim: stage.players[claim.player_id] for claim in stage.claims}
    claims = [(claim, player, latest_seat(stage, player)) for claim, player in players.items()]
    return fragment("room/claims.html", season=stage.season, claims=claims)
