"""The season behind a code that someone typed."""

from django.db.models import QuerySet
from django.http import HttpRequest

from classrooms.accounts.access import asker
from classrooms.common import codes
from classrooms.common.limits import WRONG_CODES
from classrooms.live import practice, sql
from classrooms.models import Season


@sql.prepared
def _joinable(code: str) -> QuerySet[Season]:
    seasons = Season.objects.filter(classroom__isnull=False) | practice.open_to_friends()
    return seasons.filter(code=code).select_related("classroom")


def season_with(request: HttpRequest, typed: str) -> Season | None:
    """The class's season, or the game among friends, that has this code. Wrong guesses are counted."""
    code, (browser, address) = codes.normalised(typed), asker(request)
    WRONG_CODES.check_guess(browser, address, code)
    season = next(iter(_joinable(code)), None)
    if season is None:
        WRONG_CODES.wrong_guess(browser, address, code)
    else:
        WRONG_CODES.known_at(address, code)
    return season
