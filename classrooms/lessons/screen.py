"""A guided lesson's step on each screen. Charts and answers are fetched by the page that shows them."""

from hashlib import sha256

from django.utils.html import escape, format_html
from django.utils.translation import gettext as _

from classrooms.lessons import pacing, picks, responses
from classrooms.lessons.steps import Doing, Step
from classrooms.lessons.unit import Version
from classrooms.live.picture import Audience, Marks, Parts, Picture
from classrooms.live.stage import Stage
from classrooms.models import Player
from classrooms.screens.fragments import address, fragment

ANSWER_SIZES = (120, 250, 600)
"""In characters. Beyond each, the projector's type gets smaller."""


def for_student(stage: Stage, player: Player) -> Picture:
    step, alone = pacing.step_of(stage, player), pacing.is_alone(stage, player)
    marks, parts = _marks(stage, step), Parts()
    if step.doing is not Doing.PLAY:
        parts["step"] = stage.this_room(("step", step.id), lambda: _heading(stage, step))
        parts["writer"] = fragment("lessons/writer.html", season=stage.season, player=player)
        if not player.removed:
            parts |= {"notice": "", "stalled": ""}
    if (step.is_answered or step.chart) and not player.removed:
        marks["work"] = f"{address('own-step', stage.season.code, step.id)}?finished={_finished(stage)}"
    if alone and not player.removed:
        playing = pacing.is_still_playing(stage, player)
        parts["stepping"] = _stepping(
            stage, step, "step-alone", is_held=playing, is_main=not step.is_answered
        )
    return Picture(parts, marks)


def from_the_front(stage: Stage, audience: Audience) -> Picture:
    step = pacing.step_of(stage)
    parts = dict(stage.once(("step", audience), lambda: _front(stage, step, audience)))
    if step.is_answered:
        parts |= _written(stage, step, audience)
    marks = _marks(stage, step)
    # In the first step the way in is still large.
    return Picture(
        parts, marks if step.doing is Doing.PLAY or marks["step"] == 1 else {**marks, "wide": "step"}
    )


def _marks(stage: Stage, step: Step) -> Marks:
    return {"step": Version.of(stage.season).number(step), "doing": step.doing.value}


def _facts(stage: Stage, step: Step) -> dict[str, object]:
    version = Version.of(stage.season)
    return {
        "season": stage.season,
        "step": step,
        "number": version.number(step),
        "count": len(version.steps),
        "question": version.question(step),
    }


def _heading(stage: Stage, step: Step, **context: object) -> str:
    return fragment("lessons/step.html", **_facts(stage, step), **context)


def _stepping(stage: Stage, step: Step, route: str, **context: object) -> str:
    version = Version.of(stage.season)
    beside = {"before": version.beside(step, -1), "after": version.beside(step, 1)}
    url = address(route, stage.season.code)
    return fragment("lessons/stepping.html", **_facts(stage, step), **beside, url=url, **context)


def _finished(stage: Stage) -> str:
    """It changes when the class's evidence does."""
    shared = [playing for playing in stage.matches.values() if not playing.match.solo]
    out = sum(seat.left_out for playing in shared for seat in playing.seats.values())
    return f"{sum(playing.match.is_over for playing in shared)}-{out}"


def _front(stage: Stage, step: Step, audience: Audience) -> Parts:
    version, is_play = Version.of(stage.season), step.doing is Doing.PLAY
    unplayed = is_play and not stage.season.ended_at and pacing.may_start(stage)
    parts = {"stepping": _stepping(stage, step, "step", is_main=not unplayed)}
    if not is_play:
        shown = picks.on_the_wall(stage.season, step) if step.is_written else []
        longest = max((sum(len(text) for _label, text in one) for one in shown), default=0)
        size = sum(longest > characters for characters in ANSWER_SIZES)
        wall = _heading(stage, step, front=True, picks=shown, size=size, finished=_finished(stage))
        parts |= {"step": wall, "notice": "", "stalled": ""}
    if audience is Audience.DASHBOARD:
        facts = {**_facts(stage, step), "finished": _finished(stage)}
        parts["step-bar"] = fragment("lessons/bar.html", **facts, steps=version.steps)
        parts["notes"] = fragment("lessons/notes.html", **facts)
    return parts


def _written(stage: Stage, step: Step, audience: Audience) -> Parts:
    """An answer is no write to the season, so this is read afresh at each of the teacher's redraws."""
    found = responses.to(stage.season, step)
    here = {
        player.pk
        for player in stage.players.values()
        if not (player.removed or player.is_teacher or pacing.is_alone(stage, player))
    }
    numbers = {"done": len(here & found.keys()), "all": len(here)}
    if not step.is_written:
        return {"counter": escape(_("%(done)d of %(all)d have predicted") % numbers)}
    parts: Parts = {"counter": escape(_("%(done)d of %(all)d have written") % numbers)}
    if audience is Audience.DASHBOARD:
        state = repr([stage.season.room_stamp, *(one.digest for one in found.values())])
        url = address("step-answers", stage.season.code, step.id)
        parts["answers"] = format_html(
            '<i data-fetch="{}?{}"></i>', url, sha256(state.encode()).hexdigest()[:8]
        )
    return parts
