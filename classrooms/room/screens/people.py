"""The teacher's list of who is here, and whom the class waits for. It has real names."""

from collections.abc import Mapping
from functools import partial
from html import escape

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from classrooms.live import policies, presence, waiting
from classrooms.live.picture import Picture
from classrooms.live.seating import latest_seat
from classrooms.live.stage import Scene, Stage
from classrooms.live.stencils import Drawn, hole, together
from classrooms.models import Player, Seat
from classrooms.room import pacer
from classrooms.room.progress import Reached
from classrooms.room.screens.contract import Screens
from classrooms.room.screens.fragments import Facts, address, fragment, plain_stencil, stencil
from classrooms.roster import devices, disputes, ordering, tries
from games.contract import Role

NAMES_AWAITED = 40
"""The list of whom the class waits for ends here."""


def register(scene: Scene, screens: Screens) -> Picture:
    stage = scene.stage
    offline = set() if stage.season.ended_at else presence.offline_players(stage.season.pk)
    awaited = {
        seat.number
        for playing in stage.together
        for seat in waiting.awaited(
            *waiting.all_of(policies.of(playing.match).in_step_with(stage, playing)), scene.chosen
        )
    }
    rows, waiting_for = [], []
    for player in stage.these_people("in order", lambda: _in_order(stage)):
        seat = latest_seat(stage, player)
        state = _state(scene, seat, player, seat.number in awaited)
        playing = stage.matches[seat.match_id]
        # Kept with the match, so that a turn at one table redraws no row of another.
        facts = state, player.pk in offline
        rows.append(
            playing.once(
                ("row", player.pk, seat.number, *facts), partial(_row, stage, screens, seat, player, *facts)
            )
        )
        if state == "awaited":
            waiting_for.append(player.real_name)
    for playing in stage.together:
        for seat in playing.seats.values():
            if seat.role == Role.COMPUTER:
                rows.append(playing.once(("row", seat.number), partial(_row, stage, screens, seat)))
    return Picture(
        {
            "people": together(rows) or stage.once("nobody", lambda: fragment("room/nobody.html")),
            "awaited": _awaited(waiting_for) if waiting_for else "",
            "disputes": stage.these_people("dispute cards", lambda: _dispute_cards(stage)),
            "devices": stage.these_people("devices", lambda: _devices(stage)),
        }
    )


def _in_order(stage: Stage) -> list[Player]:
    place = ordering.of_class(stage.season.classroom)
    return sorted(stage.players.values(), key=lambda player: (player.removed, place(player.real_name)))


def _standing(stage: Stage, screens: Screens, seat: Seat, player: Player | None) -> tuple[Seat, str]:
    """The seat that counts, and how it is doing. A hatchling or a further try comes after it."""

    def told(one: Seat) -> str:
        return screens.fate(stage, one) or screens.standing(stage.matches[one.match_id], one)

    match = stage.matches[seat.match_id].match
    if player is None or match.table:
        return seat, told(seat)
    if not match.round and pacer.of(stage.season).step_for(stage, 1) is None:
        # Its lesson has no game.
        return seat, ""
    first = stage.first_in_leg(player)
    text, own = told(first), stage.matches[first.match_id].match
    if own.solo and (own.is_over or not own.round) and not stage.season.sequence:
        progress = screens.progress(stage, player)
        text = text if progress.reached is Reached.FINISHED else progress.words
    if seat != first:
        later = _("Try %(number)s") % {"number": match.attempt} if match.attempt > 1 else _("Hatchling")
        text += f" · {later}: {told(seat)}"
    return first, text


def _state(scene: Scene, seat: Seat, player: Player, awaited: bool) -> str:
    if player.removed:
        return "removed"
    if not player.browser and not scene.stage.matches[seat.match_id].match.is_over:
        return "abandoned"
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
) -> Drawn:
    playing = stage.matches[seat.match_id]
    match, code = playing.match, stage.season.code
    seat, standing = _standing(stage, screens, seat, player)
    if player and (step := pacer.of(stage.season).whereabouts(stage, player)):
        standing = " · ".join(filter(None, (step, standing)))
    partners = (
        [one.real_name for one in stage.team_of(player) if one != player and not one.removed]
        if player
        else []
    )
    shape = _row_stencil(
        seat.role,
        (match.attempt if match.table else 1, match.table > 0),
        player.extra_time if player else None,
        bool(standing),
        state=state,
        offline=offline and not match.is_over,
        catching_up=match.solo and not stage.season.self_paced,
        left_out=seat.left_out,
        has_partners=bool(partners),
        late=bool(player and player.late),
        **(_notes(stage, player) if player else {}),
    )
    values: dict[str, object] = {"turtle": seat.name, "standing": standing, "partners": " & ".join(partners)}
    if player:
        values |= {"name": player.real_name, "pk": player.pk, "details": address("person", code, player.pk)}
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
        "partners": hole("partners"),
        "details": hole("details"),
        "undo": hole("undo"),
    }


def _awaited(names: list[str]) -> Drawn:
    listed = ", ".join(f"<bdi translate=no>{escape(name)}</bdi>" for name in names[:NAMES_AWAITED])
    return _awaited_stencil(more=len(names) > NAMES_AWAITED).filled({"names": mark_safe(listed)})


_awaited_stencil = plain_stencil("room/awaited.html", "names")


def _uses(stage: Stage) -> list[devices.Use]:
    return stage.these_people("uses", lambda: list(devices.uses(stage.devices, stage.players).values()))


def _notes(stage: Stage, player: Player) -> dict[str, bool]:
    shared = stage.these_people("sharing", lambda: devices.sharing(_uses(stage)))
    repeats = stage.once("repeats", lambda: tries.repeats(stage.players.values()))
    return {
        "shares_device": player.pk in shared,
        "disputed": any(player.student_id in dispute.students for dispute in _disputes(stage)),
        "repeat": player.pk in repeats,
    }


def _disputes(stage: Stage) -> list[disputes.Dispute]:
    def read() -> list[disputes.Dispute]:
        return disputes.in_season(stage.season.pk) if any(p.doubt for p in stage.players.values()) else []

    return stage.these_people("disputes", read)


def _dispute_cards(stage: Stage) -> str:
    found = _disputes(stage)
    return fragment("roster/disputes.html", disputes=found) if found else ""


def _devices(stage: Stage) -> str:
    shared = [use for use in _uses(stage) if use.is_shared]
    return fragment("room/devices.html", season=stage.season, uses=shared) if shared else ""
