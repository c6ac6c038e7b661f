"""Kaplan–Meier survival, with Greenwood's standard error."""

from collections import Counter
from collections.abc import Collection, Iterable
from math import sqrt
from typing import NamedTuple

from classrooms.common import intervals
from classrooms.common.intervals import Estimate
from classrooms.home_range.review.rows import Row
from games.home_range.histories import History


class Watched(NamedTuple):
    at_risk: Collection[int]
    """The calls at which it could have died. One that was removed and came back has a gap."""
    died: bool
    """At the last of them. Otherwise it is censored there."""


class Point(NamedTuple):
    call: int
    at_risk: int
    deaths: int
    censored: int
    survival: Estimate
    error: float


def kaplan_meier(subjects: Iterable[Watched]) -> list[Point]:
    """A point for each call at which anyone was at risk."""
    watched = [subject for subject in subjects if subject.at_risk]
    at_risk = Counter(call for subject in watched for call in subject.at_risk)
    ends = Counter((max(subject.at_risk), subject.died) for subject in watched)
    points, alive, greenwood, dead = [], 1.0, 0.0, 0
    for call, size in sorted(at_risk.items()):
        deaths = ends[call, True]
        alive *= 1 - deaths / size
        greenwood += deaths / (size * (size - deaths)) if deaths < size else 0
        # The number of turtles that, with nobody censored, would give the same error.
        worth = (1 - alive) / (alive * greenwood) if 0 < alive < 1 else size + dead
        dead += deaths
        estimate = intervals.share(alive, worth)
        points.append(Point(call, size, deaths, ends[call, False], estimate, alive * sqrt(greenwood)))
    return points


def curve_of(rows: Iterable[Row]) -> list[Point]:
    return kaplan_meier(Watched(range(row.first_call, row.last_call + 1), row.died) for row in rows)


def at_the_end(histories: Iterable[History], calls: int) -> Estimate | None:
    """None if nobody can tell, because the season was ended early."""
    points = kaplan_meier(Watched(history.rounds_at_risk, history.end.is_loss) for history in histories)
    if points and (points[-1].call == calls or points[-1].survival.value == 0):
        return points[-1].survival
    return None
