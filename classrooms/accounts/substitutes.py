"""A substitute's link: it runs one season, until it expires or is withdrawn."""

from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import F, QuerySet

from classrooms.live.writing import writing
from classrooms.models import Link, Season, Teacher

DAYS = (1, 3, 7, 14)
_HELD = "substitute"
"""In a session: the digest of each link that this browser has opened, by its season's code."""


def issue(season: Season, teacher: Teacher, days: int) -> str:
    """A season has one link at a time."""
    with writing(season.pk):
        season.links.filter(purpose=Link.Purpose.SUBSTITUTE).delete()
        return Link.issue(Link.Purpose.SUBSTITUTE, timedelta(days), season=season, made_by=teacher)


def withdraw(season: Season) -> None:
    # As a write, it makes every worker look again at who is watching.
    with writing(season.pk):
        season.links.filter(purpose=Link.Purpose.SUBSTITUTE).delete()


def working() -> QuerySet[Link]:
    """A link gives no more than its maker has, so it stops when they leave the class."""
    return Link.unexpired(Link.Purpose.SUBSTITUTE).filter(season__classroom__teachers=F("made_by"))


def hold(session: SessionBase, code: str, link: Link) -> None:
    if session.get(_HELD, {}).get(code) != link.digest:
        session.cycle_key()
        session[_HELD] = {**session.get(_HELD, {}), code: link.digest}


def was_held(session: SessionBase, code: str) -> bool:
    return code in session.get(_HELD, {})


def held(session: SessionBase) -> QuerySet[Link]:
    """Those of this browser's links that still work."""
    return working().filter(digest__in=list(session.get(_HELD, {}).values()))
