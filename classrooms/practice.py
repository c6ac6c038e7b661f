"""Games without a teacher. They expire, and their number is bounded."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms import seasons
from classrooms.catalogue import HOME_RANGE, RACE
from classrooms.live import seating, tables
from classrooms.live.writing import writing
from classrooms.models import Season
from classrooms.refusals import Refused, TooMany
from games.contract import Choice, Json, Phase
from games.race.settings import MAX_PLAYERS

KEPT_FOR = timedelta(hours=24)
"""After the last move."""
IDLE = timedelta(minutes=30)
MOST_GAMES, MOST_PER_BROWSER = 2000, 10
FRIENDS_SECONDS = 30
"""For a throw. Friends have no bell to beat."""
HOST_GONE_AFTER = timedelta(seconds=30)
"""Long enough to send the link from another app."""
_OPEN = [phase for phase in Phase if phase is not Phase.OVER]


def start(browser: str, settings: Json, seed: str, play_seed: str) -> Season:
    make_room(browser)
    season = seasons.create(None, HOME_RANGE, settings, seed, play_seed, pace=Season.Pace.OWN)
    with writing(season.pk) as write:
        seating.seat_player(write, season.players.create(browser=browser, is_host=True))
    return season


def race_on_one_device(browser: str, pawns: Sequence[str], dice: str) -> Season:
    """It begins at once, with a seat for each pawn."""
    make_room(browser)
    season = _new_race({"dice": dice}, pace=Season.Pace.OWN)
    with writing(season.pk) as write:
        player = season.players.create(browser=browser, is_host=True)
        table = tables.Table(write.new_ledger(table=1, solo=True).match.pk, 1)
        for pawn in pawns:
            tables.sit_down(write, table, player, keep=Choice(f"pawn:{pawn}"))
        tables.begin(write, [table])
    return season


def race_with_friends(browser: str) -> Season:
    make_room(browser)
    season = _new_race({}, call_seconds=FRIENDS_SECONDS)
    join_friends(season, browser, is_host=True)
    return season


def join_friends(season: Season, browser: str, is_host: bool = False) -> None:
    """A browser that is in the game already keeps its seat."""
    with writing(season.pk) as write:
        if season.players.filter(browser=browser).exists():
            return
        if season.players.filter(removed=False).count() >= MAX_PLAYERS:
            raise Refused(_("This game is full: it has room for %(count)d players.") % {"count": MAX_PLAYERS})
        seating.seat_player(write, season.players.create(browser=browser, is_host=is_host))


def open_to_friends() -> QuerySet[Season]:
    return _games().filter(game=RACE, pace=Season.Pace.LIVE)


def unfinished(browser: str) -> QuerySet[Season]:
    """This browser's games, the latest first. A race on one device has no code to find it by."""
    own = _games().filter(players__browser=browser, players__removed=False, matches__phase__in=_OPEN)
    return own.distinct().order_by("-touched_at")[:MOST_PER_BROWSER]


def host_is_gone(season: Season) -> bool:
    return not season.players.filter(is_host=True, seen_at__gt=timezone.now() - HOST_GONE_AFTER).exists()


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


def _new_race(settings: Json, **details: object) -> Season:
    return seasons.create(None, RACE, settings, "", seasons.secret_seed(), table_size=MAX_PLAYERS, **details)


def _games() -> QuerySet[Season]:
    return Season.objects.filter(classroom=None)


def _delete(games: QuerySet[Season]) -> None:
    for pk in list(games.values_list("pk", flat=True)):
        Season.objects.filter(pk=pk).delete()
