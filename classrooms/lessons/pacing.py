"""Which step each person is at. The teacher moves the class, and an absentee moves alone."""

from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.coursework.steps import Step
from classrooms.lessons import asking
from classrooms.lessons.document import Lesson
from classrooms.live import legs_played, pace, seating
from classrooms.live.reading import stage_of
from classrooms.live.stage import Stage
from classrooms.live.writing import Writing, writing
from classrooms.models import Player


def lesson_of(stage: Stage) -> Lesson:
    return stage.this_room("lesson", lambda: Lesson.of(stage.season))


def is_alone(stage: Stage, player: Player) -> bool:
    return stage.matches[seating.latest_seat(stage, player).match_id].match.solo


def step_of(stage: Stage, player: Player | None = None) -> Step:
    own = stage.keeper_of(player) if player and is_alone(stage, player) else stage.season
    return lesson_of(stage).at(own.step)


def has_play_left(stage: Stage) -> bool:
    """Whether this step or a later one is for playing."""
    lesson = lesson_of(stage)
    return any(step.is_play for step in lesson.taught[lesson.number(step_of(stage)) - 1 :])


def reached(stage: Stage, player: Player) -> list[Step]:
    """The steps that they may open. Those that the class has come back from, only once no play is left."""
    lesson, season = lesson_of(stage), stage.season
    count = lesson.number(step_of(stage, player))
    if not is_alone(stage, player) and (season.ended_at or not has_play_left(stage)):
        count = max(count, lesson.number(lesson.at(season.furthest_step)))
    return lesson.taught[:count]


def is_still_playing(stage: Stage, player: Player) -> bool:
    """Alone. The steps after play hold the class's results, which would help them."""
    opens, playing = (
        step_of(stage, player).opens_legs,
        stage.matches[seating.latest_seat(stage, player).match_id],
    )
    if not playing.match.is_over:
        return stage.world_of(playing).leg <= opens
    return any(leg <= opens for leg in legs_played.left(stage, player))


def go(season_id: int, seen: str, to: str) -> None:
    """Quoting the step that the teacher saw makes a double click, or a second tab, harmless."""
    with writing(season_id) as write:
        lesson = Lesson.of(write.season)
        wanted = lesson.at(to)
        if lesson.at(write.season.step).id == seen:
            _turn_to(write, lesson, wanted)


def go_alone(player: Player, seen: str, wanted: str) -> None:
    with writing(player.season_id) as write:
        stage = stage_of(write.season_id, write.stamp)
        lesson = lesson_of(stage)
        if player.pk not in stage.players or player.removed or not is_alone(stage, player):
            raise Refused(_("Your teacher moves the class to the next step."))
        step, to = step_of(stage, player), lesson.step(wanted)
        if step.id != seen or to not in (lesson.beside(step, -1), lesson.beside(step, 1)):
            return
        if to == lesson.beside(step, 1) and is_still_playing(stage, player):
            raise Refused(_("Finish playing first."))
        Player.objects.filter(pk=player.team_id).update(step=wanted)


def change(season_id: int, lesson: Lesson) -> None:
    with writing(season_id) as write:
        write.season.lesson = lesson.to_json()
        asking.ask(write.season, lesson)
        _turn_to(write, lesson, lesson.at(write.season.step))


def _turn_to(write: Writing, lesson: Lesson, step: Step) -> None:
    season = write.season
    season.step = step.id
    # A teacher who reads through the steps before play has taken the class nowhere.
    if season.started_at or not any(one.is_play for one in lesson.taught):
        season.furthest_step = max(step, lesson.at(season.furthest_step), key=lesson.number).id
    # Nobody can see a game that the lesson has left, so its timer must not play it.
    if not step.is_play and any(one.match.is_running for one in write.open_ledgers(solo=False)):
        pace.pause(write, True)
