"""Home Range, as the pages see it."""

from classrooms.live.picture import Audience, Picture
from classrooms.live.stage import Playing, Scene
from classrooms.models import Player, Seat
from classrooms.screens.home_range import overview, student


class HomeRangeScreens:
    templates = "home_range"

    def student(self, scene: Scene, playing: Playing, seat: Seat, player: Player) -> Picture:
        return student.picture(scene.stage, playing, seat, player)

    def overview(self, scene: Scene, audience: Audience) -> Picture:
        return overview.picture(scene, audience)

    def standing(self, playing: Playing, seat: Seat) -> str:
        return overview.standing(playing, seat)
