"""Someone who is in a live season but missed it, or a part of it, plays that part alone afterwards."""

from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.live import legs_played, seating
from classrooms.live.reading import stage_of
from classrooms.live.stage import Stage
from classrooms.live.writing import writing
from classrooms.models import Player
from classrooms.room import pacer
from classrooms.room.screens.fragments import fragment
from classrooms.roster import sequels


def is_offered(stage: Stage, player: Player) -> bool:
    return bool(_missed_leg(stage, player)) and not stage.season.locked


def offer(stage: Stage, player: Player) -> str:
    if not is_offered(stage, player):
        return ""
    has_played = bool(legs_played.tries(stage, player))
    return fragment(
        "room/catch_up.html",
        season=stage.season,
        seat=seating.latest_seat(stage, player),
        has_played=has_played,
        is_catching_up=bool(player.step),
        other_world=has_played and any(world.label for world in stage.worlds.values()),
    )


def begin(player: Player, after_seat: int) -> None:
    """Quoting the seat that they had makes a repeat harmless."""
    with writing(player.season_id) as write:
        stage = stage_of(write.season_id, write.stamp)
        if not seating.current_seat(stage, player, after_seat):
            return
        if not (leg := _missed_leg(stage, stage.players[player.pk])):
            raise Refused(_("There is nothing more to play in this season."))
        if stage.season.locked:
            raise Refused(_("Your teacher has locked this season. Ask them to unlock it."))
        if sequels.deck_in_use(stage.season):
            raise Refused(
                _("This season is over. You can catch up once the other classes have played it too.")
            )
        has_begun = player.answers.exists() or legs_played.tries(stage, player)
        player.team.update(step=(has_begun and pacer.of(stage.season).step_for(stage, leg)) or "")
        seating.seat_in_next_leg(write, stage, player)


def _missed_leg(stage: Stage, player: Player) -> int | None:
    """The first. From there on, they go from leg to leg as anyone does who plays alone."""
    season = stage.season
    if (
        not (season.started_at and season.ended_at)
        or seating.plays_alone(stage, player)
        or season.only_at_tables
    ):
        return None
    if player.removed or player.is_teacher or not (left := legs_played.left(stage, player)):
        return None
    if _has_played_as_another(stage, player) or pacer.of(season).step_for(stage, left[0]) is None:
        return None
    return left[0]


def _has_played_as_another(stage: Stage, player: Player) -> bool:
    """A student who joined twice has had their try."""
    same = (
        one for one in stage.players.values() if player.student_id and one.student_id == player.student_id
    )
    return any(legs_played.tries(stage, one) for one in same if one.pk != player.pk and not one.removed)
