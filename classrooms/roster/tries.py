"""Which player counts, where a student has several in one season. Figures, marks and files all ask here."""

from collections.abc import Collection, Iterable
from math import inf

from django.db.models import Min

from classrooms.common.grouping import by_key
from classrooms.live import log
from classrooms.models import Move, Player, Seat
from classrooms.models.seasons import Doubt


def of_each(players: Iterable[Player]) -> dict[int, list[Player]]:
    """Of one season's players: each student's, by id, the one that counts first.

    That is the first to make a choice, as joining and walking away is no try. While it is disputed whether
    they are one child at all, the better proof goes before the earlier try.
    """
    theirs = by_key((player.student_id, player) for player in players if player.student_id)
    if several := [player for own in theirs.values() if len(own) > 1 for player in own]:
        began = _first_choices(several)
        for own in theirs.values():
            disputed = any(player.doubt == Doubt.NAME_USED for player in own)
            own.sort(
                key=lambda one: (
                    one.removed,
                    -one.proof * disputed,
                    one.pk not in began,
                    began.get(one.pk, inf),
                    one.pk,
                )
            )
    return dict(theirs)


def repeats(players: Iterable[Player]) -> frozenset[int]:
    """Of one season's players, the ids of those whose student has another that counts."""
    return frozenset(player.pk for own in of_each(players).values() for player in own[1:])


def repeated_teams(players: Collection[Player]) -> frozenset[int]:
    """As `repeats`, for turtles, by their keepers' ids. One counts while it is the try of any of its team."""
    again = repeats(players)
    counts = {one.team_id for one in players if one.pk not in again and not one.removed}
    return frozenset(one.team_id for one in players if one.pk in again) - counts


def have_chosen(players: list[Player]) -> bool:
    return bool(_first_choices(players))


def _first_choices(players: list[Player]) -> dict[int, float]:
    """For those who have made one, a number that rises with time. Only a round's move has one."""
    season = players[0].season_id
    seats = dict(
        Seat.objects.filter(player__in=[one.team_id for one in players]).values_list("number", "player")
    )
    began: dict[int, float] = {seats[seat]: inf for seat in log.seats_that_chose(season) if seat in seats}
    moves = Move.objects.filter(match__season=season, seat__in=seats).values_list("seat").annotate(Min("pk"))
    for seat, first in moves:
        began[seats[seat]] = min(began.get(seats[seat], inf), first)
    return {
        one.pk: max(began[one.team_id], one.paired_after + 0.5) for one in players if one.team_id in began
    }
