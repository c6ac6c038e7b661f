"""One assignment for several classes: setting it, and the part of it that is a teacher's own."""

from collections.abc import Callable, Iterable
from datetime import date

from classrooms.models import Classroom, Season, Teacher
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
