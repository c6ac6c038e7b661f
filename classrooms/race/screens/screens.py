"""Save the Turtle, as the pages see it."""

from classrooms.live.picture import Audience, Picture
from classrooms.live.stage import Playing, Scene, Stage
from classrooms.models import Player, Seat
from classrooms.race.screens import overview, student
from classrooms.room.progress import Progress, by_matches


class RaceScreens:
    templates = "race"

    def student(self, scene: Scene, playing: Playing, seat: Seat, player: Player) -> Picture:
        return student.picture(scene.stage, playing, seat, player)

    def overview(self, scene: Scene, audience: Audience) -> Picture:
        return scene.stage.once(("overview", audience), lambda: overview.picture(scene.stage, audience))

    def standing(self, playing: Playing, seat: Seat) -> str:
        return overview.standing(playing, seat)

    def fate(self, stage: Stage, seat: Seat) -> str:
        return ""

    def progress(self, stage: Stage, player: Player) -> Progress:
        return by_matches(stage, player)
