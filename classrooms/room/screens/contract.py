"""What a game's screens offer the pages."""

from typing import Protocol

from classrooms.live.picture import Audience, Picture
from classrooms.live.stage import Playing, Scene, Stage
from classrooms.models import Player, Seat
from classrooms.room.progress import Progress


class Screens(Protocol):
    templates: str
    """The folder with its `student.html`, `dashboard.html` and `projector.html`."""

    def student(self, scene: Scene, playing: Playing, seat: Seat, player: Player) -> Picture:
        """Only what this seat may know. It is kept until the match or the room changes."""

    def overview(self, scene: Scene, audience: Audience) -> Picture:
        """The whole class at play. The projector's has no real names."""

    def standing(self, playing: Playing, seat: Seat) -> str:
        """A few words on how this seat is doing, for the teacher's list."""

    def fate(self, stage: Stage, seat: Seat) -> str:
        """How its season went, for the same list. Blank until it has ended, or if `standing` says it."""

    def progress(self, stage: Stage, player: Player) -> Progress: ...
