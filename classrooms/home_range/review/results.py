"""How each turtle's season went, read from the stored records."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.db.models import QuerySet

from classrooms.home_range.review.rows import Row
from classrooms.home_range.screens.outcomes import Group, Outcome
from classrooms.live import log
from classrooms.models import Result, Season, Seat, World
from classrooms.roster import students, tries
from games.contract import Json, Role
from games.home_range import histories
from games.home_range.histories import History
from games.home_range.turtle import End
from games.home_range.worlds import CONTROL


def outcomes(season: Season, results: Sequence[Result] | None = None) -> list[Outcome]:
    """One for each seat of each finished match. `results` are for a caller that has read them already."""
    if results is None:
        return outcomes_of(season, Seat.objects.filter(match__season=season))
    matches = {result.pk: result.match for result in results}
    finished = list(Seat.objects.filter(match__in=matches).select_related("player__student"))
    for seat in finished:
        seat.match = matches[seat.match_id]
    return _outcomes(season, finished, _by_seat(result.record for result in results))


def outcomes_of(season: Season, seats: QuerySet[Seat]) -> list[Outcome]:
    finished = list(seats.filter(match__result__isnull=False).select_related("player__student", "match"))
    worlds = season.worlds.defer("plan").in_bulk()
    for seat in finished:
        seat.match.world = worlds[seat.match.world_id]
    found = _histories(frozenset((seat.match_id, seat.match.stamp) for seat in finished))
    return _outcomes(season, finished, found)


def _outcomes(season: Season, finished: list[Seat], found: dict[int, History]) -> list[Outcome]:
    chose = {seat for seat, history in found.items() if history.has_a_choice}
    if any(seat.number not in chose for seat in finished):
        chose |= log.seats_that_chose(season.pk)
    players = list(season.players.select_related("student"))
    repeats, teams = tries.repeated_teams(players), students.by_team(players)
    return [
        Outcome.of(
            season,
            seat.match.world,
            seat,
            found.get(seat.number),
            seat.number in chose,
            repeats,
            teams.get(seat.player_id or 0, ""),
        )
        for seat in finished
    ]


def being_played_alone(season: Season, world: World | None = None) -> int:
    """How many students' first tries have no outcome yet, and so are in no figure."""
    matches = (world or season).matches.filter(solo=True, attempt=1, result=None)
    seats = Seat.objects.filter(match__in=matches, role=Role.STUDENT, player__removed=False)
    keepers = list(seats.values_list("player", flat=True))
    repeats = tries.repeated_teams(season.players.all()) if keepers else ()
    return sum(keeper not in repeats for keeper in keepers)


def histories_in(everyone: Iterable[Outcome], group: Group) -> list[History]:
    return [outcome.counted for outcome in everyone if outcome.counted and outcome.group is group]


def rows_in(everyone: Iterable[Outcome], group: Group, class_number: int = 1) -> list[Row]:
    return [
        Row.of(
            one.counted,
            class_number=class_number,
            turtle=one.seat.number,
            turtle_name=one.seat.name,
            world=one.seat.match.world.label or CONTROL,
            leg=one.seat.match.world.leg,
            judged=one.judged,
            cut_short=one.cut_short,
            lives_lost_to_predators=one.lives_lost_to(End.PREDATOR),
        )
        for one in everyone
        if one.counted and one.group is group
    ]


@lru_cache(maxsize=16)
def _histories(matches: frozenset[tuple[int, int]]) -> dict[int, History]:
    """Records never change and hold no names, so they can be kept. Stamps tell a restored database apart."""
    records = Result.objects.filter(match__in=[pk for pk, _stamp in matches]).values_list("record", flat=True)
    return _by_seat(records)


def _by_seat(records: Iterable[Json]) -> dict[int, History]:
    return {seat: history for record in records for seat, history in histories.read(record).items()}
