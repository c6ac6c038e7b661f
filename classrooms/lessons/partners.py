"""Who reads a student's screen."""

from classrooms.live.stage import Stage
from classrooms.models import Player


def on_device(stage: Stage, player: Player) -> list[Player]:
    """They, and the partners who share their device now."""
    own = stage.players[player.pk]
    sharing = (one for one in stage.team_of(own) if one.browser == own.browser and not one.removed)
    return [own, *(one for one in sharing if one.pk != own.pk)]
