"""Moving a student to another class. Their work stays in the seasons that it was done in, and is theirs."""

from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.models import Classroom, Player, Student
from classrooms.roster import corrections, disputes, sizes, students
from classrooms.roster.holding import holding
from classrooms.roster.matching import Index


def move(student: Student, to: Classroom) -> Student:
    """If that class's roster already expects them, they become its entry, by a merge that can be undone."""
    with holding(*{*students.classes_of(student), to}):
        current = Student.objects.filter(pk=student.pk, classroom=student.classroom_id).first()
        if current is None:
            raise Refused(_("That student has been moved already. Reload this page."))
        open_disputes = disputes.among(Player.objects.filter(season__players__student=current).distinct())
        if any(current.pk in dispute.students for dispute in open_disputes):
            raise Refused(_("First settle who has played under this name, on the class's page."))
        sizes.check_room_for_students(to, 1)
        roster = list(to.students.filter(on_roster=True))
        expected = Index((one.name, one) for one in roster).whole(current.name)
        is_expected = len(expected) == 1 and not (
            expected[0].players.exists() or corrections.share_a_course(current, expected[0])
        )
        current.classroom, current.name = to, students.told_apart(to, current.name)
        current.on_roster = (bool(roster) or current.memberships.exists()) and not is_expected
        current.save()
        return corrections.merge(current, expected[0]) if is_expected else current
