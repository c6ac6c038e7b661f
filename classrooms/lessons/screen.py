"""A guided lesson's step on each screen. Charts and answers are fetched by the page that shows them."""

from collections import Counter
from dataclasses import replace
from hashlib import sha256

from django.utils.crypto import salted_hmac
from django.utils.html import escape, format_html
from django.utils.translation import gettext as _

from classrooms.coursework import answers, picks
from classrooms.coursework.steps import Step
from classrooms.lessons import pacing, word_bank
from classrooms.lessons.pacing import goes_alone, lesson_of
from classrooms.live.picture import Audience, Marks, Parts, Picture
from classrooms.live.practice import is_rehearsing
from classrooms.live.stage import Stage
from classrooms.models import Player
from classrooms.room import pacer
from classrooms.room.progress import Progress, Reached
from classrooms.room.screens import catching_up, room
from classrooms.room.screens.fragments import address, fragment
from classrooms.roster import tries
from games.contract import Phase


class LessonPacer(pacer.Pacer):
    head_template = "lessons/head.html"
    student_template = "lessons/student.html"
    dashboard_template = "lessons/at_home.html"

    def may_play(self, stage: Stage, leg: int, player: Player | None = None) -> bool:
        return leg <= pacing.step_of(stage, player).opens_legs

    def has_left_play(self, stage: Stage) -> bool:
        return not (stage.season.self_paced or pacing.step_of(stage).is_play)

    def has_play_left(self, stage: Stage) -> bool:
        return pacing.has_play_left(stage)

    def step_for(self, stage: Stage, leg: int) -> str | None:
        step = pacing.step_for(stage, leg)
        return step.id if step else None

    def whereabouts(self, stage: Stage, player: Player) -> str:
        if not goes_alone(stage, player):
            return ""
        step = pacing.step_of(stage, player)
        return f"{_('Step %(number)s of %(count)s') % _facts(stage, step)} · {step.label}"

    def progress(self, stage: Stage, player: Player, in_game: Progress) -> Progress:
        """Alone, the game is only one of the steps."""
        if player.removed or not goes_alone(stage, player):
            return in_game
        lesson = lesson_of(stage)
        step, steps = lesson.number(pacing.furthest_of(stage, player)), len(lesson.taught)
        if (in_game.reached, step) in ((Reached.NOT_STARTED, 1), (Reached.FINISHED, steps)):
            return in_game
        return replace(in_game, reached=Reached.STARTED, step=step, steps=steps)

    def for_student(self, stage: Stage, player: Player) -> Picture:
        step = pacing.step_of(stage, player)
        marks, parts = _marks(stage, step), Parts()
        if not step.is_play:
            parts["step"] = stage.this_room(
                ("step", step.id), lambda: fragment("coursework/steps/step.html", **_facts(stage, step))
            )
            seat = stage.seats_of(player)[-1]
            parts["writer"] = stage.matches[seat.match_id].this_round(
                ("writer", player.pk),
                lambda: fragment("lessons/writer.html", season=stage.season, player=player, turtle=seat.name),
            )
        if player.removed:
            return Picture(parts, marks)
        if not step.is_play:
            parts |= {"notice": "", "stalled": "", "other-answers": _other_answers(stage, step, player)}
        elif not goes_alone(stage, player) and _waits_to_play(stage, player):
            parts["instruction"] = escape(step.prompt)
        if stage.season.self_paced and not step.is_play:
            # The game's screen, which has it otherwise, is hidden.
            parts |= {"key": "", "step-key": room.key_card(stage, player)}
        if step.work_template:
            query = f"finished={_finished(stage) * step.follows_play}&asked={_version(stage, step)}"
            query += "&words" * word_bank.has_one(stage, player)
            if shown := stage.season.on_show.get(step.id):
                query += f"&on_show={sha256(repr(sorted(shown.items())).encode()).hexdigest()[:8]}"
            marks["work"] = f"{address('own-step', stage.season.code, step.id)}?{query}"
        if is_rehearsing(stage.season, player):
            parts |= {"writer": "", "step-key": "", "stepping": _rehearsing(stage, step)}
        elif pacing.has_missed_it(stage, player) and not catching_up.is_offered(stage, player):
            has_game = pacing.step_for(stage, 1) is not None and not stage.season.ended_at
            about = {"to": pacing.opening(stage), "has_game": has_game}
            parts["missed"] = fragment("lessons/missed.html", **_facts(stage, step), **about)
        elif goes_alone(stage, player):
            playing = pacing.is_still_playing(stage, player)
            parts["stepping"] = _stepping(
                stage, step, "step-alone", player=player, is_held=playing, is_main=not step.asks
            )
        return Picture(parts, marks)

    def from_the_front(self, stage: Stage, audience: Audience) -> Picture:
        step = pacing.step_of(stage)
        parts = dict(stage.once(("step", audience), lambda: _front(stage, step, audience)))
        if step.asks:
            parts |= _written(stage, step, audience)
        elif headway := step.headway(stage, lesson_of(stage).taught):
            parts["counter"] = escape(headway.counter)
            if audience is Audience.DASHBOARD:
                parts["answers"] = _to_fetch(stage, step, headway.state)
        marks = _marks(stage, step)
        is_way_in = marks["step"] == 1 and not stage.season.started_at
        return Picture(parts, marks if step.is_play or is_way_in else {**marks, "wide": "step"})


def _marks(stage: Stage, step: Step) -> Marks:
    marks: Marks = {"step": lesson_of(stage).number(step), "doing": step.kind, "layout": step.layout.value}
    return {**marks, "asks": ""} if step.asks else marks


def _waits_to_play(stage: Stage, player: Player) -> bool:
    return any(stage.matches[seat.match_id].match.phase == Phase.LOBBY for seat in stage.seats_of(player))


def _facts(stage: Stage, step: Step) -> dict[str, object]:
    lesson = lesson_of(stage)
    return {"season": stage.season, "step": step, "number": lesson.number(step), "count": len(lesson.taught)}


def _stepping(
    stage: Stage,
    step: Step,
    route: str,
    page: str = "stepping",
    player: Player | None = None,
    **context: object,
) -> str:
    beside = {
        "before": pacing.beside(stage, step, -1, player),
        "after": pacing.beside(stage, step, 1, player),
    }
    url = address(route, stage.season.code)
    return fragment(f"lessons/{page}.html", **_facts(stage, step), **beside, url=url, **context)


def _rehearsing(stage: Stage, step: Step) -> str:
    is_waiting = any(one.match.phase == Phase.LOBBY for one in stage.together)
    running = (stage.world_of(one).leg for one in stage.matches.values() if one.match.is_running)
    state = {"may_start": is_waiting and pacer.may_start(stage), "leg": next(running, None)}
    return _stepping(stage, step, "rehearse", "rehearsing", None, **state)


def _version(stage: Stage, step: Step) -> str:
    """A student's page fetches its boxes, and its verdict, again when the teacher has changed the step."""

    def digest() -> str:
        shown = step.model_dump_json(exclude={"say", "good", "misconception", "minutes"})
        # Keyed, or a student could try each right answer against it.
        keyed = salted_hmac(
            f"step of {stage.season.code}", f"{lesson_of(stage).level}{shown}", algorithm="sha256"
        )
        return keyed.hexdigest()[:8]

    return stage.this_room(("version", step.id), digest)


def _other_answers(stage: Stage, step: Step, player: Player) -> str:
    """The way back to what they wrote in other steps."""

    def draw() -> str:
        others = [
            (number, one)
            for number, one in enumerate(pacing.reached(stage, player), 1)
            if one.is_written and not one.is_prediction and one.id != step.id
        ]
        return fragment("lessons/other_answers.html", season=stage.season, others=others)

    return stage.this_room(("other-answers", step.id, goes_alone(stage, player)), draw)


def _finished(stage: Stage) -> str:
    """It changes when the class's evidence does."""

    def marked() -> str:
        counted = (p for p in stage.matches.values() if stage.season.self_paced or not p.match.solo)
        over = [playing for playing in counted if playing.match.is_over]
        repeats = stage.once("repeats", lambda: tries.repeats(stage.players.values()))
        out = repeats | {player.pk for player in stage.players.values() if player.removed}
        seats = [seat for playing in over for seat in playing.seats.values()]
        counting = [seat.number for seat in seats if not (seat.left_out or seat.player_id in out)]
        return sha256(repr((len(over), counting)).encode()).hexdigest()[:8]

    return stage.once("finished", marked)


def _front(stage: Stage, step: Step, audience: Audience) -> Parts:
    facts = {**_facts(stage, step), "finished": _finished(stage)}
    unplayed = step.is_play and not stage.season.ended_at and pacer.may_start(stage)
    guarded = step.is_play and not (stage.season.ended_at or stage.season.self_paced)
    parts: Parts = {"stepping": _stepping(stage, step, "step", is_main=not unplayed, guarded=guarded)}
    if not step.is_play:
        # The dashboard's list of answers must not move when one is shown.
        shown = _picks(stage, step) if audience is Audience.PROJECTOR else {}
        wall = fragment(step.front_template, **facts, **shown)
        parts |= {"step": wall, "notice": "", "stalled": ""}
    else:
        parts |= step.beside_the_game(stage, audience)
    if audience is Audience.DASHBOARD:
        parts["step-bar"] = fragment("lessons/bar.html", **facts, steps=_with_counts(stage))
        parts["notes"] = fragment("lessons/notes.html", **facts)
    return parts


def _class(stage: Stage) -> list[Player]:
    """Without absentees, who catch up by themselves."""
    students = (player for player in stage.players.values() if not (player.removed or player.is_teacher))
    return [player for player in students if stage.season.self_paced or not goes_alone(stage, player)]


def _with_counts(stage: Stage) -> list[tuple[Step, int]]:
    """How many are at each step, at their own pace. Whoever joined twice is at the further one."""
    lesson, alone = lesson_of(stage), _class(stage) if stage.season.self_paced else []
    furthest = dict(sorted((one.who, lesson.number(pacing.step_of(stage, one))) for one in alone))
    at = Counter(furthest.values())
    return [(step, at[number]) for number, step in enumerate(lesson.taught, 1)]


def _picks(stage: Stage, step: Step) -> dict[str, object]:
    shown = picks.on_the_wall(stage.season, step.id) if step.is_written else []
    return {"picks": shown, "has_charts": any(one.drawn for one in shown)}


def _written(stage: Stage, step: Step, audience: Audience) -> Parts:
    """An answer is no write to the season, so this is read afresh at each of the teacher's redraws."""
    found = answers.revisions(stage.season, step.id)
    done = answers.revisions(stage.season, step.id, but_for=step.makes) if step.makes else found
    here = {player.pk: player.who for player in _class(stage)}
    numbers = {"done": len({here[pk] for pk in done if pk in here}), "all": len(set(here.values()))}
    if step.is_prediction:
        counter = _("%(done)d of %(all)d have predicted")
    elif step.is_written:
        counter = _("%(done)d of %(all)d have written")
    else:
        counter = _("%(done)d of %(all)d have answered")
    parts: Parts = {"counter": escape(counter % numbers)}
    if audience is Audience.DASHBOARD and (step.is_written or not step.is_prediction):
        parts["answers"] = _to_fetch(stage, step, found)
    return parts


def _to_fetch(stage: Stage, step: Step, state: object) -> str:
    """The teacher's list, at an address that changes with it."""
    digest = sha256(repr((stage.season.room_stamp, state)).encode()).hexdigest()[:8]
    return format_html(
        '<i data-fetch="{}?{}"></i>', address("step-answers", stage.season.code, step.id), digest
    )
