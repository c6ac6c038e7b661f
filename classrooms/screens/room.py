"""What every game's pages say about the room: the count, the timer, a pause, the teacher's buttons."""

from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.live import rounds, waiting
from classrooms.live.picture import Audience, Marks, Picture
from classrooms.live.stage import Playing, Scene, Stage
from classrooms.models import Player, Seat
from classrooms.screens.fragments import fragment
from games.contract import Phase, Role


def around(stage: Stage, playing: Playing, seat: Seat, player: Player) -> Picture:
    """A student's part of the room."""
    season, match = stage.season, playing.match
    paused = season.paused and not match.solo
    away = waiting.plays_without(playing, seat)
    marks = {**_timer(stage, playing, player.extra_time), **_round(playing), "seat": seat.number}
    parts = {"notice": "", "next": ""}
    if paused or away or player.removed:
        parts["notice"] = fragment("room/notice.html", season=season, removed=player.removed, paused=paused)
    if match.is_over and season.classroom_id and not player.removed:
        can_retry = match.solo and season.more_tries and not season.ended_at
        rerun = stage.once("rerun", season.reruns.filter(classroom=season.classroom_id, ended_at=None).first)
        parts["next"] = fragment("room/next.html", season=season, seat=seat, rerun=rerun, can_retry=can_retry)
    return Picture(parts, {**marks, "frozen": ""} if paused or player.removed else marks)


def moves_for(scene: Scene, playing: Playing, seat: Seat) -> Picture:
    """All that a move changes on a student's page. It needs no template."""
    marks: Marks = {}
    if move := scene.moves.get(seat.number):
        marks = {"chosen": move.move, "draft": move.draft, "sequence": move.sequence}
    counter = scene.once(("counter", playing.match.pk), lambda: _counter(scene, playing))
    return Picture({"counter": counter}, {name: value for name, value in marks.items() if value})


def from_the_front(scene: Scene, audience: Audience) -> Picture:
    """The dashboard's and the projector's part of the room."""
    stage, season = scene.stage, scene.stage.season
    playing = stage.together[0] if stage.together and not season.table_size else None
    in_lobby = season.table_size and not season.started_at
    marks: Marks = {"phase": Phase.OVER if season.ended_at else Phase.LOBBY if in_lobby else Phase.PLAY}
    if playing:
        marks = {**_round(playing), **_timer(stage, playing, False)}
    context = {
        "season": season,
        "match": playing and playing.match,
        "phase": marks["phase"],
        "dashboard": audience is Audience.DASHBOARD,
    }
    once = playing.this_round if playing else stage.once
    parts = {
        "controls": once(("controls", audience), lambda: fragment("room/controls.html", **context)),
        "counter": _counter(scene, playing) if playing else _joined(stage) if in_lobby else _progress(stage),
        "notice": fragment("room/notice.html", paused=True, front=True) if season.paused else "",
    }
    return Picture(parts, marks)


def _round(playing: Playing) -> Marks:
    status = playing.status
    return {"phase": status.phase, **({"round": status.round} if status.phase is Phase.PLAY else {})}


def _timer(stage: Stage, playing: Playing, extra_time: bool) -> Marks:
    match = playing.match
    if match.deadline is None:
        return {}
    seconds = rounds.seconds_allowed(stage.season, match, playing.status)
    extra = seconds if extra_time and not match.overtime else 0
    return {"deadline": round((match.deadline.timestamp() + extra) * 1000)}


def _counter(scene: Scene, playing: Playing) -> str:
    seats, status = playing.seats.values(), playing.status
    if playing.match.solo or status.phase is Phase.OVER:
        return ""
    if status.phase is Phase.LOBBY:
        return _joined(scene.stage)
    if playing.match.table:
        return ""
    people = waiting.people_to_act(seats, status)
    counted = [seat for seat in people if seat.role != Role.HATCHLING] or people
    numbers = {"moved": sum(seat.number in scene.chosen for seat in counted), "all": len(counted)}
    if not counted:
        return escape(_("Waiting for the next call"))
    if status.phase is Phase.PLACE:
        return escape(_("%(moved)d of %(all)d have settled") % numbers)
    return escape(_("%(moved)d of %(all)d have moved") % numbers)


def _joined(stage: Stage) -> str:
    count = sum(not player.removed for player in stage.players.values())
    return escape(ngettext("%(count)d has joined", "%(count)d have joined", count) % {"count": count})


def _progress(stage: Stage) -> str:
    first_tries = [playing.match for playing in stage.matches.values() if playing.match.attempt == 1]
    numbers = {"done": sum(match.is_over for match in first_tries), "all": len(first_tries)}
    if stage.season.table_size:
        return escape(_("Tables that have finished a game: %(done)d of %(all)d") % numbers)
    return escape(_("%(done)d of %(all)d have finished") % numbers)
