"""A class's list: who is on it, and adding someone."""

from collections.abc import Iterable

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from classrooms.common import names
from classrooms.common.grouping import by_key
from classrooms.live import sql
from classrooms.models import Classroom, Player, Season, Student
from classrooms.roster import ordering, sizes

THROWN_OUT = Q(removed=True) & (Q(seats__left_out=True) | Q(keeper__seats__left_out=True))
"""A player who was removed with their device. If that was under a classmate's name, she can still join."""
SIZE = Count("students", filter=~Q(students__name__endswith=names.UNSURE_ENDING))
"""Of a class. “Sam (?)” is one of the Sams who are counted already."""


def of_class(classroom: Classroom) -> tuple[list[Student], list[Student]]:
    """In the order of their names: its students, and apart from them those who were only ever thrown out."""
    stray = classroom.students.filter(
        on_roster=False, players__in=Player.objects.filter(THROWN_OUT, student__classroom=classroom)
    )
    kept = Player.objects.filter(student__in=stray).exclude(THROWN_OUT)
    thrown_out = set(stray.values_list("pk", flat=True)) - set(kept.values_list("student", flat=True))
    place = ordering.of_class(classroom)
    everyone = sorted(classroom.students.all(), key=lambda student: place(student.name))
    return [one for one in everyone if one.pk not in thrown_out], [
        one for one in everyone if one.pk in thrown_out
    ]


def of_season(season: Season) -> list[Student]:
    """Its class's students, and after them those who played it and have since moved to another class."""
    moved = Student.objects.filter(players__season=season).exclude(classroom=season.classroom_id).distinct()
    return [*(of_class(season.classroom)[0] if season.classroom else []), *moved]


def classes_of(*students: Student) -> list[Classroom]:
    """Their own, and those that they have moved from, whose seasons hold their earlier work."""
    theirs = Q(pk__in=Player.objects.filter(student__in=students).values("season__classroom"), deleted=False)
    return list(Classroom.objects.filter(theirs | Q(pk__in=[student.classroom_id for student in students])))


@sql.prepared
def names_in(classroom_id: int) -> QuerySet[Student, tuple[int, str]]:
    """With their ids."""
    return Student.objects.filter(classroom=classroom_id).values_list("pk", "name")


def add(classroom: Classroom, name: str, in_doubt: bool = False) -> Student:
    sizes.check_room_for_students(classroom, 1)
    roster = classroom.students.filter(on_roster=True) if in_doubt else ()
    namesakes = sum(names.key(one.name) == names.key(name) for one in roster)
    name = told_apart(classroom, name, is_one_of_them=namesakes > 1)
    return Student.objects.create(classroom=classroom, name=name)


def told_apart(
    classroom: Classroom, name: str, but_for: Student | None = None, is_one_of_them: bool = False
) -> str:
    own = but_for and but_for.pk
    return names.told_apart(
        name, [other for pk, other in names_in(classroom.pk) if pk != own], is_one_of_them
    )


def by_team(players: Iterable[Player]) -> dict[int, str]:
    """The real names behind each turtle, by its keeper's id. A removed partner's is left out."""
    teams = by_key((one.team_id, one.real_name) for one in players if not (one.removed and one.keeper_id))
    return {pk: " & ".join(together) for pk, together in teams.items()}


def nameless(player: Player | None) -> str:
    """For a child of whom we know only that the name they typed was not theirs."""
    turtle = player and player.team_seats.values_list("name", flat=True).first()
    return _("Unknown (%(turtle)s)") % {"turtle": turtle} if turtle else _("Unknown")
