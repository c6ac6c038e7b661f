"""Games without a teacher. They expire, and their number is bounded."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused, TooMany
from classrooms.live import seating
from classrooms.live.writing import writing
from classrooms.models import Player, Season
from games.contract import Phase

KEPT_FOR = timedelta(hours=24)
"""After the last move."""
IDLE = timedelta(minutes=30)
MOST_GAMES, MOST_PER_BROWSER = 2000, 10
_OPEN = [phase for phase in Phase if phase is not Phase.OVER]


def join_friends(season: Season, browser: str, is_host: bool = False) -> None:
    """A browser that is in the game already keeps its seat."""
    with writing(season.pk) as write:
        if season.players.filter(browser=browser).exists():
            return
        if season.players.filter(removed=False).count() >= (most := season.table_size):
            raise Refused(_("This game is full: it has room for %(count)d players.") % {"count": most})
        seating.seat_player(write, season.players.create(browser=browser, is_host=is_host))


def is_rehearsing(season: Season, player: Player) -> bool:
    """A teacher who tries a lesson out, with no class."""
    return player.is_teacher and season.classroom_id is None


def open_to_friends() -> QuerySet[Season]:
    return _games().filter(table_size__gt=0, pace=Season.Pace.LIVE)


def unfinished(browser: str) -> QuerySet[Season]:
    """This browser's games, the latest first. A race on one device has no code to find it by."""
    own = _games().filter(players__browser=browser, players__removed=False, players__is_teacher=False)
    return own.filter(matches__phase__in=_OPEN).distinct().order_by("-touched_at")[:MOST_PER_BROWSER]


def make_room(browser: str) -> None:
    """At the limit, a game that has been left idle gives way; one in play never does."""
    own = _games().filter(players__browser=browser, players__is_host=True)
    _delete(own.order_by("-touched_at")[MOST_PER_BROWSER - 1 :])
    if _games().count() >= MOST_GAMES:
        _delete(_games().filter(touched_at__lt=timezone.now() - IDLE).order_by("touched_at")[:20])
    if _games().count() >= MOST_GAMES:
        raise TooMany(_("This site has as many practice games as it can hold. Try again in half an hour."))


def expire(now: datetime | None = None) -> None:
    _delete(_games().filter(touched_at__lt=(now or timezone.now()) - KEPT_FOR))


def _games() -> QuerySet[Season]:
    return Season.objects.filter(classroom=None)


def _delete(games: QuerySet[Season]) -> None:
    for pk in list(games.values_list("pk", flat=True)):
        Season.objects.filter(pk=pk).delete()
