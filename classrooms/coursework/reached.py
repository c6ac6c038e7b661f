"""How far each student has got in many seasons. It takes reading their play, so it is kept."""

from functools import partial
from threading import Lock

from cachetools import LRUCache

from classrooms.coursework.catalogue import listing_of
from classrooms.live import log
from classrooms.live.reading import stages_once
from classrooms.models import Season
from classrooms.room.progress import Progress
from classrooms.room.screens.room import progress_of
from classrooms.roster import tries

SEASONS_AT_ONCE, KEPT_SEASONS = 20, 1500
_kept: LRUCache[tuple[int, ...], dict[int, Progress]] = LRUCache(KEPT_SEASONS)
_turn = Lock()


def reached_in(seasons: list[Season]) -> dict[int, dict[int, Progress]]:
    """By season, and by each student who has joined it."""
    with _turn:
        found = {season.pk: _kept.get(_version(season), {}) for season in seasons}
    unread = [pk for pk, students in found.items() if not students]
    for start in range(0, len(unread), SEASONS_AT_ONCE):
        some = unread[start : start + SEASONS_AT_ONCE]
        stages, chose = stages_once(some), log.chose_by_season(some)
        for stage in stages:
            season, players = stage.season, tries.of_each(stage.players.values())
            stage.once("chose", partial(chose.get, season.pk))
            screens = listing_of(season).screens
            found[season.pk] = {one: progress_of(stage, own[0], screens) for one, own in players.items()}
            with _turn:
                _kept[_version(season)] = found[season.pk]
    return found


def _version(season: Season) -> tuple[int, ...]:
    return season.pk, season.revision, season.stamp, season.room_stamp
