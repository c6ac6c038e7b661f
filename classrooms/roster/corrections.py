"""Putting a class's list right: renaming a student, merging two, and splitting one."""

from django.utils.translation import gettext as _

from classrooms.models import Player, Student
from classrooms.refusals import Refused
from classrooms.roster import names, students
from classrooms.roster.holding import holding


def rename(student: Student, name: str) -> None:
    """In every season that they played under the old name, too."""
    with holding(student.classroom):
        _check_present(student)
        others = student.classroom.students.exclude(pk=student.pk).values_list("name", flat=True)
        Student.objects.filter(pk=student.pk).update(name=names.told_apart(name, list(others)))
        for player in student.players.all():
            if names.key(player.name) == names.key(student.name):
                beside = Player.objects.filter(season=player.season_id).exclude(pk=player.pk)
                player.name = names.told_apart(name, list(beside.values_list("name", flat=True)))
                player.save(update_fields=["name"])


def merge(student: Student, into: Student) -> Student:
    """Returns the one who stays, which is the roster's entry if only one of them is."""
    if student.on_roster and not into.on_roster:
        student, into = into, student
    with holding(into.classroom):
        _check_present(student, into)
        student.players.update(student=into)
        student.delete()
    return into


def split(student: Student, player: Player, to: Student | None) -> Student:
    """Gives one season to another student, or to a new one with the name that it was played under."""
    with holding(student.classroom):
        _check_present(student, to or student)
        to = to or students.add(student.classroom, player.name)
        if not student.players.filter(pk=player.pk).update(student=to):
            raise Refused(_("That season has been moved already. Reload this page."))
        Student.objects.filter(pk=student.pk, on_roster=False, players=None).delete()
    return to


def _check_present(*wanted: Student) -> None:
    if not all(Student.objects.filter(pk=student.pk).exists() for student in wanted):
        raise Refused(_("That student has been merged or deleted meanwhile. Reload this page."))
