"""A teacher's assignments, as My classes lists them: today, coming, to mark, and all else that is open."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cached_property

from django.db.models import Q
from django.utils import timezone

from classrooms.coursework import queue
from classrooms.lessons.document import Lesson
from classrooms.models import Classroom, Season
from classrooms.models.seasons import with_settings

UNFINISHED_FOR = timedelta(days=7)
"""How long a lesson stays listed when its play is over, but the bell came before its last step."""


@dataclass
class Line:
    """The classes that have one assignment on one day."""

    seasons: list[Season] = field(default_factory=list)

    @property
    def first(self) -> Season:
        return self.seasons[0]

    @property
    def closes_at(self) -> datetime | None:
        """If it is the same for all of them."""
        return self.first.closes_at if len({one.closes_at for one in self.seasons}) == 1 else None

    @cached_property
    def states(self) -> list[tuple[Season, str]]:
        return [(one, state_of(one)) for one in self.seasons]


@dataclass
class Pile(Line):
    """What an assignment's classes have written, on whichever day."""

    unmarked: int = 0
    unreturned: int = 0


@dataclass
class Week:
    day: date
    today: list[Line] = field(default_factory=list)
    coming: list[Line] = field(default_factory=list)
    to_mark: list[Pile] = field(default_factory=list)
    still_open: list[Line] = field(default_factory=list)


def of_classes(classes: Sequence[Classroom]) -> Week:
    """In a fixed number of queries. A line has its classes in the order given."""
    week, own = Week(timezone.localdate()), Season.objects.filter(classroom__in=classes)
    unmarked, unreturned = queue.unmarked(own), queue.unreturned(own)
    current = Q(ended_at=None) | Q(ended_at__gte=timezone.now() - UNFINISHED_FOR) | Q(day__gte=week.day)
    wanted = own.filter(current | Q(pk__in={*unmarked, *unreturned})).values("assignment")
    rooms = {room.pk: (place, room) for place, room in enumerate(classes)}
    found = own.filter(assignment__in=wanted).prefetch_related(with_settings())
    lines: dict[object, Line] = {}
    piles: dict[object, Pile] = {}
    for season in sorted(found, key=lambda one: (-(one.assignment_id or 0), rooms[one.classroom_id or 0][0])):
        season.classroom = rooms[season.classroom_id or 0][1]
        lines.setdefault((season.assignment_id, season.day), Line()).seasons.append(season)
        if season.pk in unmarked or season.pk in unreturned:
            pile = piles.setdefault(season.assignment_id, Pile())
            pile.seasons.append(season)
            pile.unmarked += unmarked.get(season.pk, 0)
            pile.unreturned += unreturned.get(season.pk, 0)
    week.to_mark = list(piles.values())
    _place(week, lines.values())
    return week


def state_of(season: Season) -> str:
    if not season.ended_at:
        return "playing" if season.started_at else "waiting"
    if season.lesson and not season.self_paced and season.ended_at >= timezone.now() - UNFINISHED_FOR:
        lesson = Lesson.of(season)
        if lesson.at(season.furthest_step) != lesson.taught[-1]:
            return "unfinished"
    return "over"


def _place(week: Week, lines: Iterable[Line]) -> None:
    for line in lines:
        day = line.first.day
        if day == week.day or any(_is_used_on(week.day, one) for one in line.seasons):
            week.today.append(line)
        elif day and day > week.day:
            week.coming.append(line)
        elif any(state != "over" for _season, state in line.states):
            week.still_open.append(line)
    week.today.sort(key=lambda line: line.first.day != week.day)
    week.coming.sort(key=lambda line: (line.first.day, line.first.pk))


def _is_used_on(day: date, season: Season) -> bool:
    """A lesson is today's when a class plays it today, whatever was planned."""
    moments = [
        season.started_at,
        season.closes_at or season.ended_at,
        None if season.day else season.created_at,
    ]
    return day in [timezone.localdate(moment) for moment in moments if moment]
