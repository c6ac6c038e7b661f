"""How much one teacher and one class may hold."""

from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.live import sql
from classrooms.models import Classroom, Student, Teacher

MOST_CLASSES = 200
MOST_TEACHERS = 20
MOST_SEASONS = 300
MOST_STUDENTS = 2500
"""A full roster, and a full season of others."""
MOST_PRESETS = 30
_students = sql.prepared(lambda classroom: Student.objects.filter(classroom=classroom).values_list("pk"))


def check_room_for_class(teacher: Teacher) -> None:
    if teacher.classrooms.count() >= MOST_CLASSES:
        text = _("A teacher can have %(count)d classes, archived ones included. Delete an old one first.")
        raise Refused(text % {"count": MOST_CLASSES})


def check_room_for_teacher(classroom: Classroom) -> None:
    if classroom.teachers.count() >= MOST_TEACHERS:
        raise Refused(_("A class can have %(count)d teachers, and no more.") % {"count": MOST_TEACHERS})


def check_room_for_season(classroom: Classroom) -> None:
    if classroom.seasons.count() >= MOST_SEASONS:
        text = _("%(name)s has %(count)d seasons, which is the limit. Delete an old one first.")
        raise Refused(text % {"name": classroom.name, "count": MOST_SEASONS})


def check_room_for_students(classroom: Classroom, more: int) -> None:
    if len(_students(classroom.pk)) + more > MOST_STUDENTS:
        text = _("A class has room for %(count)d students. Its teacher can delete some, or start another.")
        raise Refused(text % {"count": MOST_STUDENTS})


def check_room_for_preset(teacher: Teacher, name: str) -> None:
    if teacher.presets.exclude(name=name).count() >= MOST_PRESETS:
        raise Refused(_("You can keep %(count)d presets. Delete one first.") % {"count": MOST_PRESETS})
