"""What every game's pages say about the room: the count, the timer, a pause, the teacher's buttons."""

from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.live import policies, rounds, waiting
from classrooms.live.picture import Audience, Marks, Parts, Picture
from classrooms.live.stage import Playing, Scene, Stage
from classrooms.live.stencils import Drawn
from classrooms.models import Player, Seat
from classrooms.models.coursework import Mark
from classrooms.room import pacer
from classrooms.room.progress import Progress, Reached
from classrooms.room.screens import catching_up, partners
from classrooms.room.screens.contract import Screens
from classrooms.room.screens.fragments import address, fragment, plain_stencil
from classrooms.roster import requests, sequels
from games.contract import Phase, Role


def around(stage: Stage, playing: Playing, seat: Seat, player: Player) -> Picture:
    """A student's part of the room."""
    season, match = stage.season, playing.match
    paused = season.paused and policies.of(match).is_led
    away = waiting.plays_without(playing, seat)
    marks = {
        **_timer(stage, playing, stage.keeper_of(player).extra_time),
        **_round(playing),
        "seat": seat.number,
    }
    parts: Parts = {
        "notice": "",
        "next": "",
        "partners": partners.line(stage, playing, player),
        "key": stage.this_room(("key", player.pk), lambda: key_card(stage, player)),
    }
    if len(stage.team_of(player)) > 1:
        marks["keyboard"] = player.pk
    if paused or away or player.removed:
        parts["notice"] = fragment("room/notice.html", season=season, removed=player.removed, paused=paused)
    if match.is_over and season.classroom_id and not player.removed:
        can_retry = match.solo and season.more_tries and not (season.ended_at or season.sequence)
        parts["next"] = fragment("room/next.html", season=season, seat=seat, can_retry=can_retry)
        parts["onward"] = _onward(stage, Audience.STUDENT)
        parts["missed"] = catching_up.offer(stage, player)
    here = (one.pk for one in stage.team_of(player) if one.browser == player.browser and not one.removed)
    if (match.is_over or season.lesson) and (marked := _marked(stage).keys() & here):
        again = any(_marked(stage)[pk] for pk in marked)
        parts["marked"] = stage.this_room(
            ("marks", again), lambda: fragment("room/returned.html", season=season, again=again)
        )
    parts["closing"] = _closing(stage)
    return Picture(parts, {**marks, "frozen": ""} if paused or player.removed else marks)


def moves_for(scene: Scene, playing: Playing, seat: Seat) -> Picture:
    """All that a move changes on a student's page. It needs no template."""
    marks: Marks = {}
    if move := scene.moves.get(seat.number):
        marks = {"chosen": move.move, "draft": move.draft, "sequence": move.sequence}
    counter = scene.once(("counter", playing.match.pk), lambda: _counter(scene, playing))
    stalled = scene.once(("stalled", playing.match.pk), lambda: _stalled(scene, playing, front=False))
    return Picture(
        {"counter": counter, "stalled": stalled}, {name: value for name, value in marks.items() if value}
    )


def from_the_front(scene: Scene, audience: Audience, screens: Screens) -> Picture:
    """The dashboard's and the projector's part of the room."""
    stage, season = scene.stage, scene.stage.season
    policy = policies.of_season(season)
    playing, in_lobby = policy.lead(stage), policy.has_turns and not season.started_at
    marks: Marks = {"phase": Phase.OVER if season.ended_at else Phase.LOBBY if in_lobby else Phase.PLAY}
    if playing:
        marks = {**_round(playing), **_timer(stage, playing, False)}
    if marks["phase"] == Phase.LOBBY and not season.started_at:
        marks["gathering"] = ""
    context = {
        "season": season,
        "match": playing and playing.match,
        "phase": marks["phase"],
        "dashboard": audience is Audience.DASHBOARD,
        "may_start": pacer.may_start(stage),
        "left_play": pacer.of(season).has_left_play(stage),
        "has_play_left": lambda: pacer.of(season).has_play_left(stage),
        "deck_in_use": lambda: sequels.deck_in_use(season),
    }
    once = playing.this_round if playing else stage.once
    parts: Parts = {
        "controls": once(("controls", audience), lambda: fragment("room/controls.html", **context)),
        "counter": _counter(scene, playing)
        if playing
        else _joined(stage)
        if in_lobby
        else _progress(stage, screens),
        "notice": fragment("room/notice.html", paused=True, front=True) if season.paused else "",
        "closing": _closing(stage),
        "onward": _onward(stage, audience),
        "stalled": _stalled(scene, playing, front=True) if playing else "",
        "claims": _claims(scene, audience) if stage.claims else "",
    }
    if playing and playing.match.undo_time and audience is Audience.DASHBOARD:
        parts["notice"] = fragment("room/undo_time.html")
    return Picture(parts, marks)


def _marked(stage: Stage) -> dict[int, bool]:
    season = stage.season
    return stage.this_room("marked", lambda: returned_in(season.pk)) if season.classroom_id else {}


def _closing(stage: Stage) -> str:
    season = stage.season
    if not (season.self_paced and season.classroom_id and (season.closes_at or season.ended_at)):
        return ""
    closed = season.closes_at if season.closed_on_time else season.ended_at
    return stage.this_room("closing", lambda: fragment("room/closes.html", season=season, closed=closed))


def _onward(stage: Stage, audience: Audience) -> str:
    def draw() -> str:
        rerun = sequels.next_season(stage.season)
        return (
            fragment("room/onward.html", season=stage.season, rerun=rerun, audience=audience.value)
            if rerun
            else ""
        )

    return stage.once(("onward", audience), draw) if stage.season.ended_at else ""


def _stalled(scene: Scene, playing: Playing, front: bool) -> str:
    if scene.stage.season.paused or policies.of(playing.match) is not policies.IN_STEP:
        return ""
    stalled = waiting.stands_still(_in_step_with(scene.stage, playing), scene.chosen)
    return fragment("room/stalled.html", front=front) if stalled else ""


def _in_step_with(stage: Stage, playing: Playing) -> list[Playing]:
    return policies.of(playing.match).in_step_with(stage, playing)


def key_card(stage: Stage, player: Player) -> Drawn:
    if player.student is None or player.removed:
        return ""
    code = stage.season.code
    shared = stage.these_people(
        "shared", lambda: {(one.player_id, one.browser) for one in stage.devices if one.shared}
    )
    values = {
        "key": player.spaced_key,
        "sign_off": address("sign-off", code),
        "partners": address("partners", code),
    }
    shape = _key_stencil(self_paced=stage.season.self_paced, shared=(player.pk, player.browser) in shared)
    return shape.filled(values)


_key_stencil = plain_stencil("room/key.html", "key", "sign_off", "partners")


def _claims(scene: Scene, audience: Audience) -> str:
    """The wall only counts them, or asking for a classmate's turtle would show which it is."""
    season = scene.stage.season
    asked = scene.once("requests", lambda: requests.in_season(season.pk))
    if audience is Audience.PROJECTOR:
        return fragment("room/claims_on_the_wall.html", count=len(asked))
    plain = [request for request in asked if request.is_plain]
    ids = " ".join(str(request.claim.pk) for request in plain)
    return fragment("room/claims.html", season=season, requests=asked, plain=len(plain), plain_ids=ids)


def _round(playing: Playing) -> Marks:
    status = playing.status
    return {"phase": status.phase, **({"round": status.round} if status.phase is Phase.PLAY else {})}


def _timer(stage: Stage, playing: Playing, extra_time: bool) -> Marks:
    match = playing.match
    if match.deadline is None:
        return {}
    status = waiting.joint([one.status for one in _in_step_with(stage, playing)])
    seconds = rounds.seconds_allowed(stage.season, match, status) if extra_time else 0
    extra = seconds if extra_time and not (match.overtime or match.undo_time) else 0
    return {"deadline": round((match.deadline.timestamp() + extra) * 1000)}


def _counter(scene: Scene, playing: Playing) -> str:
    policy = policies.of(playing.match)
    seats, status = waiting.all_of(policy.in_step_with(scene.stage, playing))
    if not policy.is_led or status.phase is Phase.OVER:
        return ""
    if status.phase is Phase.LOBBY:
        return _joined(scene.stage)
    if policy.has_turns:
        return ""
    people = [seat for seat in waiting.people_to_act(seats, status) if not seat.abandoned]
    counted = [seat for seat in people if seat.role != Role.HATCHLING] or people
    numbers = {"moved": sum(seat.number in scene.chosen for seat in counted), "all": len(counted)}
    if not counted:
        return escape(_("Waiting for the next call"))
    if status.phase is Phase.PLACE:
        return escape(_("%(moved)d of %(all)d have settled") % numbers)
    return escape(_("%(moved)d of %(all)d have moved") % numbers)


def _joined(stage: Stage) -> str:
    count = len({player.who for player in stage.players.values() if player.browser and not player.removed})
    return escape(ngettext("%(count)d has joined", "%(count)d have joined", count) % {"count": count})


def _progress(stage: Stage, screens: Screens) -> str:
    if not policies.of_season(stage.season).has_turns:
        return stage.once("finished", lambda: _students_finished(stage, screens))
    first_tries = [playing.match for playing in stage.matches.values() if playing.match.attempt == 1]
    numbers = {"done": sum(match.is_over for match in first_tries), "all": len(first_tries)}
    return escape(_("Tables that have finished a game: %(done)d of %(all)d") % numbers)


def progress_of(stage: Stage, player: Player, screens: Screens) -> Progress:
    """In the game, and in the lesson around it."""
    return pacer.of(stage.season).progress(stage, player, screens.progress(stage, player))


def _students_finished(stage: Stage, screens: Screens) -> str:
    students = [player for player in stage.players.values() if not (player.removed or player.is_teacher)]
    done = {one.who for one in students if progress_of(stage, one, screens).reached is Reached.FINISHED}
    numbers = {"done": len(done), "all": len({one.who for one in students})}
    return escape(_("%(done)d of %(all)d have finished") % numbers)


def returned_in(season_id: int) -> dict[int, bool]:
    """For each player who has any: whether one of them has been changed since it first came back."""
    found = Mark.objects.filter(prompt__season=season_id, returned__isnull=False).order_by("returned_again")
    return dict(found.values_list("player", "returned_again"))
