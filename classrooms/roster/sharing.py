"""A class's teachers. Each of them can do everything with it."""

from django.db import transaction
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.models import Classroom, Link, Teacher
from classrooms.roster import sizes
from classrooms.roster.holding import holding


@transaction.atomic
def new_class(teacher: Teacher, name: str) -> Classroom:
    sizes.check_room_for_class(teacher)
    return teacher.classrooms.create(name=name)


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
        check_not_stranded(classroom, teacher)
        take_off(classroom, teacher)


def check_not_stranded(classroom: Classroom, leaving: Teacher) -> None:
    """Students' data must stay with someone who can sign in, to export or delete it."""
    others = classroom.teachers.exclude(pk=leaving.pk)
    if others and all(map(is_locked_out, others)) and not is_locked_out(leaving):
        stranded = _(
            "The other teachers of “%(name)s” are locked out: %(teachers)s. "
            "Share the class with someone who can sign in, or delete it."
        )
        names = ", ".join(other.username for other in others)
        raise Refused(stranded % {"name": classroom.name, "teachers": names})


def is_locked_out(teacher: Teacher) -> bool:
    """The sample teacher never had a password."""
    return not (teacher.has_usable_password() or teacher.sample)


def take_off(classroom: Classroom, teacher: Teacher) -> None:
    """For a caller that holds the class. Links that they gave out to its seasons stop working."""
    classroom.teachers.remove(teacher)
    Link.objects.filter(made_by=teacher, season__classroom=classroom).delete()
