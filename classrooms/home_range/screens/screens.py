"""Home Range, as the pages see it."""

from dataclasses import replace

from classrooms.home_range.screens import outcomes, overview, student, worlds
from classrooms.live import legs_played, seating
from classrooms.live.picture import Audience, Picture
from classrooms.live.stage import Playing, Scene, Stage
from classrooms.models import Player, Seat
from classrooms.models.rescue import FieldTest
from classrooms.room.progress import Progress, Reached, by_matches
from games.home_range.turtle import End


class HomeRangeScreens:
    templates = "home_range"

    def student(self, scene: Scene, playing: Playing, seat: Seat, player: Player) -> Picture:
        return student.picture(scene.stage, playing, seat, player)

    def overview(self, scene: Scene, audience: Audience) -> Picture:
        return overview.picture(scene, audience)

    def standing(self, playing: Playing, seat: Seat) -> str:
        return overview.standing(playing, seat)

    def fate(self, stage: Stage, seat: Seat) -> str:
        outcome = outcomes.so_far(stage, seat)
        fate, playing = str(outcome.fate) if outcome else "", stage.matches[seat.match_id]
        if not worlds.is_dealt(stage):
            return fate
        world = stage.world_of(playing)
        told = worlds.name_of(stage, world), fate or self.standing(playing, seat)
        return " · ".join(
            filter(None, (worlds.leg_name(stage.season, world.leg) * playing.match.solo, *told))
        )

    def progress(self, stage: Stage, player: Player) -> Progress:
        """By the turtle that counts, which is their first in the last leg that they reached."""
        found, seat = by_matches(stage, player), stage.first_in_leg(player)
        if found.reached is Reached.NOT_STARTED and _has_tested(stage, player):
            return replace(found, reached=Reached.STARTED)
        if found.reached not in (Reached.STARTED, Reached.FINISHED):
            return found
        if stage.season.sequence:
            is_done = _played_to_the_end(stage, player, seat)
            return Progress(Reached.FINISHED if is_done else Reached.STARTED, late=found.late)
        playing, outcome = stage.matches[seat.match_id], outcomes.so_far(stage, seat)
        story = outcome.story if outcome else None
        if story and (story.gap or story.is_away):
            call = story.last_chosen
        elif story and not (playing.match.solo and story.history.end is End.STOPPED):
            return Progress(Reached.FINISHED, late=found.late)
        else:
            call = playing.match.round
        return Progress(Reached.STARTED, call, playing.state.settings.calls if call else 0, found.late)


def _played_to_the_end(stage: Stage, player: Player, seat: Seat) -> bool:
    """Whoever was there when the teacher ended it early has played all that there was."""
    playing, outcome = stage.matches[seat.match_id], outcomes.so_far(stage, seat)
    if outcome is None or seating.has_more_to_play(stage, player):
        return False
    if playing.match.solo:
        return not legs_played.left(stage, player) and outcome.end is not End.STOPPED
    return outcome.story is None or not (outcome.gap or outcome.story.is_away)


def _has_tested(stage: Stage, player: Player) -> bool:
    """In a rescue, whose class may never play. A team's first test changes the stage."""

    def keepers() -> set[int]:
        return set(FieldTest.objects.filter(player__season=stage.season.pk).values_list("player", flat=True))

    return bool(stage.season.lesson) and stage.keeper_of(player).pk in stage.once("tested", keepers)
