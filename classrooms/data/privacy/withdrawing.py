"""Deleting players from seasons that stay, and may be in play."""

from itertools import groupby

from django.db.models import Q, QuerySet

from classrooms.live import people, teams
from classrooms.live.writing import writing
from classrooms.models import Player, Seat
from classrooms.roster import tries
from games.contract import Phase


def withdraw(players: QuerySet[Player]) -> None:
    """For a caller that has locked their seasons."""
    by_season = groupby(players.order_by("season"), lambda player: player.season_id)
    repeats = [pk for _season, theirs in by_season for pk in tries.repeats(theirs)]
    for player in players.filter(Q(keeper__isnull=False) | Q(partners__isnull=False)).order_by("-removed"):
        _leave_to_partners(player)
    # Only their player says that they were removed, or were a second try, and it is about to go.
    Seat.objects.filter(player__in=players.filter(Q(removed=True) | Q(pk__in=repeats))).update(left_out=True)
    unfinished = Seat.objects.filter(player__in=players).exclude(match__phase=Phase.OVER)
    for player in players.filter(pk__in=unfinished.values("player")):
        _leave_play(player)
    players.delete()


def _leave_to_partners(player: Player) -> None:
    with writing(player.season_id) as write:
        # The others may have gone before them.
        if Player.objects.get(pk=player.pk).team.count() > 1:
            people.remove(write, [player], True)
            teams.step_out(player)


def _leave_play(player: Player) -> None:
    with writing(player.season_id) as write:
        people.leave_play(write, player)
        player.delete()
