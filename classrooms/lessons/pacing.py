"""Which step each person is at. The teacher moves the class. At their own pace, each moves alone."""

from datetime import datetime, timedelta
from statistics import median_low

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.coursework import answers, writers
from classrooms.coursework.steps import Step
from classrooms.lessons import asking
from classrooms.lessons.document import Lesson
from classrooms.lessons.partners import on_device
from classrooms.live import going_home, legs_played, pace, seating
from classrooms.live.reading import stage_of
from classrooms.live.seating import plays_alone
from classrooms.live.stage import Stage
from classrooms.live.writing import Writing, writing
from classrooms.models import Player, Season
from classrooms.room import pacer

LEFT_AFTER = timedelta(hours=1)


def lesson_of(stage: Stage) -> Lesson:
    return stage.this_room("lesson", lambda: Lesson.of(stage.season))


def goes_alone(stage: Stage, player: Player) -> bool:
    """Through the steps. An absentee can before the season is over, and leaves its game for later."""
    if plays_alone(stage, player):
        return True
    has_own_step = bool(stage.players.get(player.pk, player).step)
    return has_own_step and not (has_play_left(stage) or legs_played.tries(stage, player))


def beside(stage: Stage, step: Step, way: int, player: Player | None = None) -> Step | None:
    near = lesson_of(stage).beside(step, way)
    if near and near.is_play and player and not plays_alone(stage, player):
        return beside(stage, near, way, player)
    return near


def has_missed_it(stage: Stage, player: Player) -> bool:
    """The class has had the lesson, and they have done nothing in it."""
    if player.is_teacher or has_play_left(stage) or goes_alone(stage, player):
        return False
    if legs_played.tries(stage, player):
        return False
    worked = stage.once(("at work", pacer.period()), lambda: _at_work(stage))
    return worked is not None and worked.isdisjoint(one.pk for one in stage.team_of(player))


def _at_work(stage: Stage) -> set[int] | None:
    """The ids of those who have written or tested. None while the class is still at it."""
    season, lesson = stage.season, lesson_of(stage)
    given = answers.of_students(season).exclude(value={}).values("player")
    worked = writers.in_class(season).filter(Q(pk__in=given) | Q(pk__in=writers.have_tested(season)))

    def has_gone_home() -> bool:
        """Without a game, only when most of them were last seen tells the time of their lesson."""
        began, seen = season.started_at, worked.filter(step="").values_list("seen_at", flat=True)
        times = [began] if began else list(seen)
        return bool(times) and median_low(times) < timezone.now() - LEFT_AFTER

    is_under_way = lesson.number(step_of(stage)) > 1
    is_long_over = season.ended_at and season.ended_at < timezone.now() - LEFT_AFTER
    if is_long_over or (is_under_way and has_gone_home()) or _has_been_had(season, lesson):
        return set(worked.values_list("pk", flat=True))
    return None


def step_of(stage: Stage, player: Player | None = None) -> Step:
    """Nobody who is alone gets past a game that they have yet to finish, even if it is reopened for them."""
    lesson = lesson_of(stage)
    if not (player and goes_alone(stage, player)):
        return lesson.at(stage.season.step)
    own, leg = lesson.at(stage.players.get(player.pk, player).step), _leg_alone(stage, player)
    return min(own, (leg and step_for(stage, leg)) or own, key=lesson.number)


def furthest_of(stage: Stage, player: Player) -> Step:
    """Of someone who goes alone, and may have gone back to read."""
    lesson = lesson_of(stage)
    return max(step_of(stage, player), lesson.at(player.furthest_step), key=lesson.number)


def _leg_alone(stage: Stage, player: Player) -> int | None:
    return seating.leg_ahead(stage, player) if plays_alone(stage, player) else None


def step_for(stage: Stage, leg: int) -> Step | None:
    return next((step for step in lesson_of(stage).taught if leg <= step.opens_legs), None)


def has_play_left(stage: Stage) -> bool:
    """Whether this step or a later one is for playing."""
    lesson = lesson_of(stage)
    return any(step.is_play for step in lesson.taught[lesson.number(step_of(stage)) - 1 :])


def reached(stage: Stage, player: Player) -> list[Step]:
    """The steps that they may open. Those that the class has come back from, only once no play is left."""
    lesson, season = lesson_of(stage), stage.season
    count = lesson.number(step_of(stage, player))
    if not goes_alone(stage, player) and (season.ended_at or not has_play_left(stage)):
        count = max(count, lesson.number(lesson.at(season.furthest_step)))
    return lesson.taught[:count]


def is_still_playing(stage: Stage, player: Player) -> bool:
    """Alone. The steps after play hold the class's results, which would help them."""
    leg = _leg_alone(stage, player)
    return leg is not None and leg <= step_of(stage, player).opens_legs


def go(season_id: int, seen: str, to: str) -> None:
    """Quoting the step that the teacher saw makes a double click, or a second tab, harmless."""
    with writing(season_id) as write:
        lesson = Lesson.of(write.season)
        wanted = lesson.at(to)
        if lesson.at(write.season.step).id == seen:
            _turn_to(write, lesson, wanted)


def pass_over(season_id: int, seen: str) -> None:
    """Skips a game that has not begun, for absentees too, and the steps that only show its results."""
    with writing(season_id) as write:
        lesson = Lesson.of(write.season)
        step = lesson.at(write.season.step)
        if step.id != seen or not step.is_play:
            return
        if write.season.started_at and not write.season.self_paced:
            raise Refused(_("This game has begun. Press “End early” to use its results so far."))
        later = lesson.taught[lesson.number(step) :]
        idle = {step.id, *(one.id for one in later if one.shows and not one.attaches)}
        if {one.id for one in lesson.taught} <= idle:
            raise Refused(_("Keep at least one step."))
        steps = tuple(
            one.model_copy(update={"skipped": True}) if one.id in idle else one for one in lesson.steps
        )
        lesson = lesson.model_copy(update={"steps": steps})
        write.season.lesson = lesson.to_json()
        asking.ask(write.season, lesson)
        _turn_to(write, lesson, lesson.at(step.id))


def opening(stage: Stage) -> Step:
    """For a lesson that is past its play, so that it has another step."""
    return next(step for step in lesson_of(stage).taught if not step.is_play)


def go_alone(player: Player, seen: str, wanted: str) -> None:
    with writing(player.season_id) as write:
        stage = stage_of(write.season_id, write.stamp)
        lesson = lesson_of(stage)
        is_in = player.pk in stage.players and not player.removed
        if not (is_in and (goes_alone(stage, player) or has_missed_it(stage, player))):
            raise Refused(_("Your teacher moves the class to the next step."))
        step, to = step_of(stage, player), lesson.step(wanted)
        after = beside(stage, step, 1, player)
        ways = (beside(stage, step, -1, player), after) if goes_alone(stage, player) else (opening(stage),)
        if step.id != seen or to not in ways:
            return
        if to == after and is_still_playing(stage, player):
            raise Refused(_("Finish playing first."))
        if to == after and (reason := step.why_held(stage, player)):
            raise Refused(reason)
        to.prepare(write)
        # Partners who are each at home share a turtle, but write in their own time.
        for one in on_device(stage, player):
            # An absentee who begins has not been where the class is.
            furthest = max(to, furthest_of(stage, one), key=lesson.number) if goes_alone(stage, one) else to
            Player.objects.filter(pk=one.pk).update(step=wanted, furthest_step=furthest.id)


def finish_at_home(season_id: int, closes_at: datetime | None) -> None:
    """Everyone goes on alone from the class's step. A second press finds that done."""
    with writing(season_id) as write:
        stage = stage_of(season_id, write.stamp)
        lesson = lesson_of(stage)
        if stage.season.self_paced:
            return
        in_class = [player.pk for player in stage.players.values() if not goes_alone(stage, player)]
        Player.objects.filter(pk__in=in_class).update(step=lesson.at(stage.season.step).id)
        going_home.switch(write, stage, closes_at)
    with writing(season_id) as write:
        # Whoever is taken back to a game goes on from there, and not straight to where the class was.
        stage = stage_of(season_id, write.stamp)
        for player in stage.players.values():
            if (step := step_of(stage, player)).id != player.step:
                Player.objects.filter(pk=player.pk).update(step=step.id)


def end_those_left(now: datetime) -> None:
    """A game ends its season, and these lessons have none. One that is unfinished waits for its teacher."""
    quiet = Season.objects.filter(
        classroom__deleted=False, pace=Season.Pace.LIVE, ended_at=None, touched_at__lt=now - LEFT_AFTER
    )
    for season in list(quiet.exclude(furthest_step="")):
        lesson = Lesson.of(season)
        if not any(step.is_play for step in lesson.taught) and _has_been_had(season, lesson):
            with writing(season.pk) as write:
                if write.season.step == season.step and not write.season.self_paced:
                    pace.end_now(write)


def _has_been_had(season: Season, lesson: Lesson) -> bool:
    """The class is past all play, and has answered its closing question. A teacher may only have looked."""
    asked = [step for step in lesson.taught if step.asks]
    closing = [step for step in asked if step.counts][-1:] or asked[-1:]
    number = lesson.number(lesson.at(season.step))
    return any(
        lesson.number(step) <= number
        and not any(one.is_play for one in lesson.taught[lesson.number(step) :])
        and answers.revisions(season, step.id)
        for step in closing
    )


def change(season_id: int, lesson: Lesson) -> None:
    """Everyone stays at their step, or if that is deleted goes to the next."""
    with writing(season_id) as write:
        season = write.season
        before, season.lesson = Lesson.of(season), lesson.to_json()
        if lesson.title != before.title:
            season.title = lesson.season_title
        first = before.at("").id
        # Blank is the first step, whichever that is. A class that has yet to come starts with the new first.
        if season.players.exists():
            season.step = season.step or first
            alone = Q(seats__match__solo=True) | Q(keeper__seats__match__solo=True)
            season.players.filter(alone, step="").update(step=first)
        elif season.step == first:
            season.step = ""
        asking.ask(season, lesson)
        if season.step:
            _turn_to(write, lesson, lesson.at(season.step))


def _turn_to(write: Writing, lesson: Lesson, step: Step) -> None:
    season = write.season
    season.step = step.id
    for one in lesson.taught:
        one.prepare(write)
    # A teacher who reads through the steps before play has taken the class nowhere.
    has_worked = season.started_at or season.players.filter(field_tests__isnull=False).exists()
    if has_worked or not any(one.is_play for one in lesson.taught):
        season.furthest_step = max(step, lesson.at(season.furthest_step), key=lesson.number).id
    # Nobody can see a game that the lesson has left, so its timer must not play it.
    if not step.is_play and any(one.match.is_running for one in write.shared_ledgers()):
        pace.pause(write, True)
