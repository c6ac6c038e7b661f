"""Games without a teacher. They expire, and their number is bounded."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms import seasons
from classrooms.catalogue import HOME_RANGE
from classrooms.live import seating
from classrooms.live.writing import writing
from classrooms.models import Season
from classrooms.refusals import TooMany
from games.contract import Json

KEPT_FOR = timedelta(hours=24)
"""After the last move."""
IDLE = timedelta(minutes=30)
MOST_GAMES, MOST_PER_BROWSER = 2000, 10


def start(browser: str, settings: Json, seed: str, play_seed: str) -> Season:
    make_room(browser)
    season = seasons.create(None, HOME_RANGE, settings, seed, play_seed, pace=Season.Pace.OWN)
    with writing(season.pk) as write:
        seating.seat_player(write, season.players.create(browser=browser))
    return season


def make_room(browser: str) -> None:
    """At the limit, a game that has been left idle gives way; one in play never does."""
    _delete(_games().filter(players__browser=browser).order_by("-touched_at")[MOST_PER_BROWSER - 1 :])
    if _games().count() >= MOST_GAMES:
        _delete(_games().filter(touched_at__lt=timezone.now() - IDLE).order_by("touched_at")[:20])
    if _games().count() >= MOST_GAMES:
        raise TooMany(_("This site has as many practice games as it can hold. Try again in half an hour."))


def expire() -> None:
    _delete(_games().filter(touched_at__lt=timezone.now() - KEPT_FOR))


def _games() -> QuerySet[Season]:
    return Season.objects.filter(classroom=None)


def _delete(games: QuerySet[Season]) -> None:
    for pk in list(games.values_list("pk", flat=True)):
        Season.objects.filter(pk=pk).delete()
