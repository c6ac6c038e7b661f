"""Which step each person is at. The teacher moves the class, and an absentee moves alone."""

from django.utils.translation import gettext as _

from classrooms.lessons.steps import Doing, Step
from classrooms.lessons.unit import Version
from classrooms.live import pace, policies, seating
from classrooms.live.reading import stage_of
from classrooms.live.stage import Stage
from classrooms.live.writing import Writing, writing
from classrooms.models import Player
from classrooms.refusals import Refused


def is_alone(stage: Stage, player: Player) -> bool:
    return stage.matches[seating.latest_seat(stage, player).match_id].match.solo


def step_of(stage: Stage, player: Player | None = None) -> Step:
    own = stage.players[player.pk] if player and is_alone(stage, player) else stage.season
    return Version.of(stage.season).at(own.step)


def may_play(stage: Stage, leg: int, player: Player | None = None) -> bool:
    """Always, outside a lesson."""
    return not stage.season.lesson or leg <= step_of(stage, player).last_leg


def may_start(stage: Stage) -> bool:
    return all(may_play(stage, stage.world_of(playing).leg) for playing in stage.together)


def has_play_left(stage: Stage) -> bool:
    """Whether this step or a later one is for playing."""
    version = Version.of(stage.season)
    return any(step.last_leg for step in version.steps[version.number(step_of(stage)) - 1 :])


def is_still_playing(stage: Stage, player: Player) -> bool:
    """Alone. The steps after play hold the class's results, which would help them."""
    step, seat = step_of(stage, player), seating.latest_seat(stage, player)
    playing = stage.matches[seat.match_id]
    leg = stage.world_of(playing).leg
    if not playing.match.is_over:
        return leg <= step.last_leg
    return leg < step.last_leg and seating.may_go_on_alone(stage, seat)


def start(season_id: int) -> None:
    with writing(season_id) as write:
        if not may_start(stage_of(season_id, write.stamp)):
            raise Refused(_("Play starts in a play step. Press “Next step” to get there."))
        policies.of_season(write.season).start(write)


def go(season_id: int, seen: str, to: str) -> None:
    """Quoting the step that the teacher saw makes a double click, or a second tab, harmless."""
    with writing(season_id) as write:
        version = _version(write)
        if version.at(write.season.step).id == seen and to in (step.id for step in version.lesson.steps):
            _turn_to(write, version.at(to))


def go_alone(player: Player, seen: str, wanted: str) -> None:
    with writing(player.season_id) as write:
        stage = stage_of(write.season_id, write.stamp)
        version = _version(write)
        if player.pk not in stage.players or player.removed or not is_alone(stage, player):
            raise Refused(_("Your teacher moves the class to the next step."))
        step = step_of(stage, player)
        before, after = (one and one.id for one in (version.beside(step, -1), version.beside(step, 1)))
        if step.id != seen or wanted not in (before, after):
            return
        if wanted == after and is_still_playing(stage, player):
            raise Refused(_("Finish playing first."))
        Player.objects.filter(pk=player.pk).update(step=wanted)


def change(season_id: int, version: Version) -> None:
    with writing(season_id) as write:
        write.season.lesson = version.to_json()
        _turn_to(write, version.at(write.season.step))


def _turn_to(write: Writing, step: Step) -> None:
    """Nobody can see a game that the lesson has left, so its timer must not play it."""
    write.season.step = step.id
    if step.doing is not Doing.PLAY and any(one.match.is_running for one in write.open_ledgers(solo=False)):
        pace.pause(write, True)


def _version(write: Writing) -> Version:
    if not write.season.lesson:
        raise Refused(_("This season is not a guided lesson."))
    return Version.of(write.season)
