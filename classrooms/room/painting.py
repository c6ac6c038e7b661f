"""A viewer's picture of a season: the room, which is the same for every game, and the game itself."""

from classrooms.live.picture import Audience, Picture, Viewer
from classrooms.live.seating import latest_seat
from classrooms.live.stage import Scene
from classrooms.models import Player
from classrooms.room import pacer
from classrooms.room.catalogue import listing_of
from classrooms.room.screens import people, room
from classrooms.room.screens.contract import Screens


def paint(scene: Scene, viewer: Viewer) -> Picture:
    screens = listing_of(scene.stage.season).screens
    if player := scene.stage.player_with(viewer.browser):
        return _for_student(scene, screens, player)
    return scene.once(viewer.audience, lambda: _for_teacher(scene, screens, viewer.audience))


def _for_student(scene: Scene, screens: Screens, player: Player) -> Picture:
    seat = latest_seat(scene.stage, player)
    playing = scene.stage.matches[seat.match_id]
    stage = scene.stage
    kept = playing.once(
        ("student", player.pk),
        lambda: screens.student(scene, playing, seat, player) | room.around(stage, playing, seat, player),
    )
    picture = kept | room.moves_for(scene, playing, seat)
    if stage.season.lesson:
        picture |= playing.once(
            ("step", player.pk, pacer.period()), lambda: pacer.of(stage.season).for_student(stage, player)
        )
    return picture


def _for_teacher(scene: Scene, screens: Screens, audience: Audience) -> Picture:
    picture = screens.overview(scene, audience) | room.from_the_front(scene, audience, screens)
    picture |= pacer.of(scene.stage.season).from_the_front(scene.stage, audience)
    return picture | people.register(scene, screens) if audience is Audience.DASHBOARD else picture
