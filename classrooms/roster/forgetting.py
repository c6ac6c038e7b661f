"""Taking a deleted student's name off all that stays. For a caller that holds their classes."""

from collections.abc import Collection

from classrooms.models import Player, Student
from classrooms.models.seasons import Doubt
from classrooms.roster import corrections, students
from classrooms.roster.matching import could_be


def lookalikes(student: Student) -> tuple[list[Student], list[Student]]:
    """Entries outside the roster with this name or part of it: the unconfirmed, and the rest.

    An unconfirmed one is only known to have typed the name, so it loses it. The rest may be real namesakes.
    """
    own = [student.name, *student.merges.values_list("name", flat=True)]
    others = student.classroom.students.filter(on_roster=False).exclude(pk=student.pk)
    alike = [other for other in others if any(could_be(other.name, name) for name in own)]
    doubted = set(Player.objects.filter(student__in=alike, doubt=Doubt.WHO).values_list("student", flat=True))
    return [one for one in alike if one.pk in doubted], [one for one in alike if one.pk not in doubted]


def forget_name(student: Student, copies: Collection[int] = ()) -> None:
    """`copies` are the ids of lookalikes that the teacher says are not another child of that name."""
    unconfirmed, others = lookalikes(student)
    for copy in (*unconfirmed, *(other for other in others if other.pk in copies)):
        corrections.set_name(copy, students.nameless(copy.players.first()))
    gone = [student, *(Student(name=name) for name in student.merges.values_list("name", flat=True))]
    classmates = Student.objects.filter(classroom__in=students.classes_of(student)).exclude(pk=student.pk)
    typed = Player.objects.filter(student__in=classmates).order_by().values_list("student", "name").distinct()
    by_id = {other.pk: other for other in classmates.prefetch_related("merges")}
    for pk, name in list(typed):
        if corrections.is_a_classmates(name, by_id[pk], gone):
            corrections.take_name(list(by_id[pk].players.filter(name=name)), by_id[pk])
    for other in by_id.values():
        for merged in other.merges.all():
            if corrections.is_a_classmates(merged.name, other, gone):
                merged.delete()
