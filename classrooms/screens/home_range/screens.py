"""Home Range, as the pages see it."""

from classrooms.live.picture import Audience, Picture
from classrooms.live.stage import Playing, Scene, Stage
from classrooms.models import Player, Seat
from classrooms.screens.home_range import outcomes, overview, student
from classrooms.screens.progress import Progress, Reached, by_matches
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
        return str(outcome.fate) if outcome else ""

    def progress(self, stage: Stage, player: Player) -> Progress:
        """By the turtle that counts, which is their first."""
        found, seat = by_matches(stage, player), stage.seats_of(player)[0]
        if found.reached not in (Reached.STARTED, Reached.FINISHED):
            return found
        playing, outcome = stage.matches[seat.match_id], outcomes.so_far(stage, seat)
        story = outcome.story if outcome else None
        if story and (story.gap or story.is_away):
            call = story.last_chosen
        elif story and not (playing.match.solo and story.history.end is End.STOPPED):
            return Progress(Reached.FINISHED, late=found.late)
        else:
            call = playing.match.round
        return Progress(Reached.STARTED, call, playing.state.settings.calls if call else 0, found.late)
