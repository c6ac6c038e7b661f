"""What the room asks of a guided lesson. Lessons are built on the room, so a setting names their answer."""

from functools import cache

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.live import policies
from classrooms.live.picture import Audience, Picture
from classrooms.live.reading import stage_of
from classrooms.live.stage import Stage
from classrooms.live.writing import writing
from classrooms.models import Player, Season
from classrooms.room.progress import Progress


class Pacer:
    """A plain season's: it holds nothing back, and adds nothing to a screen."""

    head_template = student_template = dashboard_template = ""
    """For every live page's head, before a student's game, and after the dashboard."""

    def may_play(self, stage: Stage, leg: int, player: Player | None = None) -> bool:
        """The class, or one who plays alone."""
        return True

    def has_left_play(self, stage: Stage) -> bool:
        return False

    def has_play_left(self, stage: Stage) -> bool:
        """Now or later."""
        return True

    def step_for(self, stage: Stage, leg: int) -> str | None:
        """The id of the step in which that leg is played. None if it is in none."""
        return ""

    def whereabouts(self, stage: Stage, player: Player) -> str:
        """For the teacher's list: how far someone has got who goes through the steps alone."""
        return ""

    def progress(self, stage: Stage, player: Player, in_game: Progress) -> Progress:
        return in_game

    def for_student(self, stage: Stage, player: Player) -> Picture:
        return Picture()

    def from_the_front(self, stage: Stage, audience: Audience) -> Picture:
        return Picture()


_PLAIN = Pacer()


def of(season: Season) -> Pacer:
    return _of_lessons() if season.lesson else _PLAIN


def may_start(stage: Stage) -> bool:
    return all(of(stage.season).may_play(stage, stage.world_of(playing).leg) for playing in stage.together)


def start(season_id: int) -> None:
    with writing(season_id) as write:
        if not may_start(stage_of(season_id, write.stamp)):
            raise Refused(_("Play starts in a play step. Press “Next step” to get there."))
        policies.of_season(write.season).start(write)


@cache
def _of_lessons() -> Pacer:
    made: Pacer = import_string(settings.LESSON_PACER)()
    return made


def period() -> int:
    """For a memo's key: an absentee gets more in the evening, though nothing was written since the bell."""
    return int(timezone.now().timestamp()) // 600
