"""What a student's screen says of their partners: who they are, and whose turn it is to steer."""

from collections.abc import Iterable

from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from classrooms.live.stage import Playing, Stage
from classrooms.models import Player
from classrooms.room.screens.fragments import fragment
from games.contract import Phase

TURNS_EACH = 3


def names(team: Iterable[Player], viewer: Player) -> SafeString:
    playing = ((one.name,) for one in team if not one.removed or one.pk == viewer.pk)
    return format_html_join(mark_safe(" &amp; "), "<bdi translate=no>{}</bdi>", playing)


def line(stage: Stage, playing: Playing, player: Player) -> str:
    season, team = stage.season, [one for one in stage.team_of(player) if not one.removed]
    if not season.classroom_id or player.removed:
        return ""
    if len(team) == 1:
        if playing.status.phase is not Phase.LOBBY or season.locked:
            return ""
        return stage.this_room("no partner", lambda: fragment("room/partners.html", season=season))
    steers = _steers(stage, playing, [one for one in team if one.browser])
    return stage.this_room(
        ("partners", player.team_id, steers),
        lambda: fragment("room/partners.html", season=season, team=team, steers=steers),
    )


def _steers(stage: Stage, playing: Playing, present: list[Player]) -> Player | None:
    """The first places the turtle. Another begins each further leg or try."""
    match = playing.match
    if not match.is_running or len(present) < 2:
        return None
    # At a table, each racer's throw is a round.
    rounds = TURNS_EACH * (len(playing.seats) if match.table else 1)
    swaps = max(playing.status.round - 1, 0) // rounds
    return present[(swaps + stage.world_of(playing).leg + match.attempt - 2) % len(present)]
