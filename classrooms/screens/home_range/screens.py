"""Home Range, as the pages see it."""

from django.utils.html import escape

from classrooms.live.picture import Audience, Picture
from classrooms.live.stage import Playing, Scene
from classrooms.models import Player, Seat
from classrooms.screens.home_range import overview, spoken, student
from games.home_range.state import State


class HomeRangeScreens:
    templates = "home_range"

    def student(self, scene: Scene, playing: Playing, seat: Seat, player: Player) -> Picture:
        picture = student.picture(scene.stage, playing, seat, player)
        state: State = playing.state
        turtle = state.turtles[seat.number]
        if not turtle.in_play:
            return picture
        land, at = state.land_of(turtle), turtle.square
        told = playing.once(("around", land, at), lambda: escape(spoken.surroundings(state, land, at)))
        return picture | Picture({"around": told})

    def overview(self, scene: Scene, audience: Audience) -> Picture:
        return overview.picture(scene, audience)

    def standing(self, playing: Playing, seat: Seat) -> str:
        return overview.standing(playing, seat)
