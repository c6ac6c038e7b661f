"""Deleting players from seasons that stay, and may be in play."""

from django.db.models import QuerySet

from classrooms.live import people, rounds
from classrooms.live.writing import writing
from classrooms.models import Player, Seat
from classrooms.roster import tries
from games.contract import Phase


def withdraw(players: QuerySet[Player]) -> None:
    """For a caller that has locked their seasons."""
    # Only their player says that they were removed, or were a second try, and it is about to go.
    Seat.objects.filter(player__in=players.filter(removed=True)).update(left_out=True)
    seasons = set(players.values_list("season", flat=True))
    repeats = [pk for season in seasons for pk in tries.repeats(players.filter(season=season))]
    Seat.objects.filter(player__in=repeats).update(left_out=True)
    unfinished = Seat.objects.filter(player__in=players).exclude(match__phase=Phase.OVER)
    for player in players.filter(pk__in=unfinished.values("player")):
        _leave_play(player)
    players.delete()


def _leave_play(player: Player) -> None:
    with writing(player.season_id) as write:
        people.remove(write, [player], True)
        for ledger in write.open_ledgers(pk__in=player.seats.values("match")):
            if ledger.match.solo:
                rounds.stop(write, ledger)
            elif ledger.match.phase == Phase.LOBBY:
                # New settings would bring a seat without a player back into the lobby.
                player.seats.filter(match=ledger.match).delete()
            elif not ledger.match.table:
                rounds.end_undo_time(write, ledger)
        player.delete()
