"""A class's teachers. Each of them can do everything with it."""

from django.utils.translation import gettext as _

from classrooms.models import Classroom, Link, Teacher
from classrooms.refusals import Refused
from classrooms.roster import sizes
from classrooms.roster.holding import holding


def share(classroom: Classroom, colleague: Teacher) -> None:
    with holding(classroom):
        if not classroom.teachers.filter(pk=colleague.pk).exists():
            sizes.check_room_for_teacher(classroom)
            sizes.check_room_for_class(colleague)
            classroom.teachers.add(colleague)


def unshare(classroom: Classroom, teacher: Teacher) -> None:
    with holding(classroom):
        if not classroom.teachers.exclude(pk=teacher.pk).exists():
            raise Refused(_("A class needs a teacher. Share it with someone first, or delete it."))
        take_off(classroom, teacher)


def take_off(classroom: Classroom, teacher: Teacher) -> None:
    """For a caller that holds the class. Links that they gave out to its seasons stop working."""
    classroom.teachers.remove(teacher)
    Link.objects.filter(made_by=teacher, season__classroom=classroom).delete()
