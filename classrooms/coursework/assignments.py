"""One assignment for several classes: setting it, its day, and the part of it that is a teacher's own."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date

from django.utils import timezone

from classrooms.live.writing import writing
from classrooms.models import Assignment, Classroom, Season, Teacher
from classrooms.roster import sizes
from classrooms.roster.ordering import alphabetical


def set_for(
    classes: Iterable[Classroom], create: Callable[..., Season], day: date | None = None
) -> list[Season]:
    """`create` is given a class, and fields for its season."""
    rooms = sorted(classes, key=lambda room: alphabetical(room.name))
    for room in rooms:
        sizes.check_room_for_season(room)
    # A transaction each, since on SQLite one for all would hold up the class that is playing.
    first = create(rooms[0], day=day)
    return [first, *(create(room, assignment=first.assignment, day=day) for room in rooms[1:])]


def taught_by(teacher: Teacher, season: Season) -> list[Season]:
    """All of its assignment that they may read or change, in the order of their classes."""
    own = season.in_all_classes().filter(classroom__teachers=teacher).select_related("classroom")
    return sorted(own, key=lambda one: alphabetical(str(one.classroom)))


def set_day(teacher: Teacher, seasons: Iterable[Season], day: date | None) -> None:
    keep_zone(teacher)
    for season in seasons:
        with writing(season.pk) as write:
            write.season.day = day


def keep_zone(teacher: Teacher) -> None:
    """The one that their page was drawn in. Students' browsers tell none, so their today is the teacher's."""
    Teacher.objects.filter(pk=teacher.pk).update(time_zone=timezone.get_current_timezone_name())


def set_apart(seasons: Sequence[Season]) -> None:
    """Once these play by other settings than the rest, whose results must not be pooled with theirs."""
    if seasons[0].in_all_classes().exclude(pk__in=[one.pk for one in seasons]).exists():
        own = Assignment.objects.create()
        for season in seasons:
            with writing(season.pk) as write:
                write.season.assignment = own
