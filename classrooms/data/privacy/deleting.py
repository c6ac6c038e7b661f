"""Really deleting a student, a season, a class or an account. A season may be in play meanwhile."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classrooms.common import reserve
from classrooms.common.refusals import Refused
from classrooms.data.privacy import purging, scrubbing, withdrawing
from classrooms.lessons.library import pictures
from classrooms.lti import members
from classrooms.models import Classroom, Player, Season, Student, Teacher
from classrooms.roster import forgetting, sharing, students
from classrooms.roster.holding import holding


def delete_student(student: Student, copies: Collection[int] = ()) -> None:
    """Their turtles stay in the class's records, as seat numbers that belong to nobody."""
    reserve.make_room_to_delete()
    with holding(*students.classes_of(student)):
        withdrawing.withdraw(Player.objects.filter(student=student.pk))
        for current in Student.objects.filter(pk=student.pk):
            forgetting.forget_name(current, copies)
            members.keep_out(current.memberships.all())
            current.delete()
    scrubbing.after_deleting()


def delete_season(classroom: Classroom, season: Season) -> None:
    reserve.make_room_to_delete()
    with holding(classroom):
        drop_seasons(classroom, classroom.seasons.filter(pk=season.pk))
    scrubbing.after_deleting()


def delete_class(classroom: Classroom) -> None:
    reserve.make_room_to_delete()
    with holding(classroom):
        purging.set_aside(classroom)
    purging.purge()


def delete_account(teacher: Teacher, successor: Teacher | None = None) -> None:
    """A class that a colleague shares stays theirs. The successor is needed by a last administrator."""
    reserve.make_room_to_delete()
    own_pictures = pictures.ids(pictures.of(teacher))
    colleagues = Teacher.objects.exclude(pk=teacher.pk)
    with holding(*teacher.classrooms.filter(pk__in=colleagues.values("classrooms"))):
        classrooms = list(teacher.classrooms.order_by("pk").select_for_update(no_key=True, of=["self"]))
        # Locked, so that two administrators who leave at once can't each count on the other.
        list(Teacher.objects.filter(administrator=True).order_by("pk").select_for_update(no_key=True))
        heirs = possible_successors(teacher)
        if heirs and not heirs.filter(pk=successor.pk if successor else 0).update(administrator=True):
            raise Refused(_("You are this site's only administrator. Choose who takes over."))
        for classroom in classrooms:
            if classroom.teachers.exclude(pk=teacher.pk).exists():
                sharing.take_off(classroom, teacher)
            else:
                purging.set_aside(classroom)
        Teacher.objects.filter(pk=teacher.pk).delete()
    purging.purge()
    pictures.drop_unused(own_pictures)
    scrubbing.after_deleting()


def possible_successors(teacher: Teacher) -> QuerySet[Teacher]:
    """Nobody, unless the site would be left with teachers but no administrator."""
    others = Teacher.objects.real().exclude(pk=teacher.pk).order_by("username")
    is_last = teacher.administrator and not others.filter(administrator=True).exists()
    return others if is_last else others.none()


def drop_seasons(classroom: Classroom, seasons: QuerySet[Season]) -> None:
    """For a caller that holds the class. A student who is on no roster goes with their last season."""
    # One by one, since Django reads all that it deletes into memory first.
    for pk in list(seasons.values_list("pk", flat=True)):
        Season.objects.filter(pk=pk).delete()
    classroom.students.filter(on_roster=False, players=None).delete()
