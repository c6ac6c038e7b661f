"""Deleting much, a little at a time, so that no other class's move waits long for the database.

What is to go is first marked in one short transaction. So any worker can finish, also after a restart.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import connection, transaction
from django.db.models import Count, QuerySet

from classrooms.common.refusals import Refused
from classrooms.data.privacy import scrubbing, withdrawing
from classrooms.live.writing import in_turn, writing
from classrooms.lti import members
from classrooms.models import Classroom, Player, Season, Student
from classrooms.models.lti import Course, Member, Section
from classrooms.models.people import TermExport, TermExportPart

TURTLES_AT_ONCE = 150
STUDENTS_AT_ONCE = 300
LONGEST_REST_SECONDS = 0.15


@contextmanager
def giving_way() -> Iterator[None]:
    """Around one piece. Writers that wait for SQLite look only now and then, so it stays free a while."""
    with in_turn():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - began, LONGEST_REST_SECONDS))


def set_aside(classroom: Classroom) -> None:
    """For a caller that has locked the class's row."""
    members.keep_out(Member.objects.filter(student__classroom=classroom))
    classroom.teachers.clear()
    Classroom.objects.filter(pk=classroom.pk).update(deleted=True)


def set_student_data_aside(classroom: Classroom) -> None:
    """For a caller that holds the class, which stays behind empty."""
    members.keep_out(Member.objects.filter(student__classroom=classroom))
    aside = Classroom.objects.create(deleted=True)
    classroom.seasons.update(classroom=aside)
    classroom.students.update(classroom=aside)
    # Or the course's list would bring the names back. The class is then free for next term's course.
    Section.objects.filter(classroom=classroom).update(classroom=aside)


def purge() -> None:
    """Deletes all that has been set aside."""
    classes = list(Classroom.objects.filter(deleted=True).values_list("pk", flat=True))
    left_behind = TermExportPart.objects.exclude(export__in=TermExport.objects.values("pk"))
    if not (classes or left_behind.exists()):
        return
    scrubbing.remind()
    for pk in classes:
        _purge_class(pk)
    drop_parts(left_behind)
    scrubbing.after_deleting()


def drop_parts(parts: QuerySet[TermExportPart]) -> None:
    for pk in list(parts.values_list("pk", flat=True)):
        with giving_way():
            TermExportPart.objects.filter(pk=pk).delete()


def few_at_a_time(seasons: QuerySet[Season]) -> Iterator[list[int]]:
    """Their ids. A season is never split, so that its pages find all of it or nothing."""
    few: list[int] = []
    turtles = 0
    for pk, seats in list(seasons.order_by("pk").values_list("pk").annotate(Count("matches__seats"))):
        if few and turtles + seats > TURTLES_AT_ONCE:
            yield few
            few, turtles = [], 0
        few.append(pk)
        turtles += max(seats, 5)
    if few:
        yield few


def _purge_class(pk: int) -> None:
    for few in few_at_a_time(Season.objects.filter(classroom=pk)):
        with giving_way(), transaction.atomic():
            # As every writer of a season does, lest a move add a row to one that is half gone.
            list(Season.objects.filter(pk__in=few).order_by("pk").select_for_update().values_list("pk"))
            Season.objects.filter(pk__in=few).delete()
    # Students who were moved here have work in their earlier class.
    earlier = Player.objects.filter(student__classroom=pk, season__classroom__deleted=False)
    for season_id in set(earlier.values_list("season", flat=True)):
        with giving_way(), suppress(Refused), writing(season_id):
            withdrawing.withdraw(Player.objects.filter(student__classroom=pk, season=season_id))
    while few := list(Student.objects.filter(classroom=pk).values_list("pk", flat=True)[:STUDENTS_AT_ONCE]):
        with giving_way(), transaction.atomic():
            Student.objects.filter(pk__in=few).delete()
    with giving_way(), transaction.atomic():
        Classroom.objects.filter(pk=pk).delete()
        Course.objects.filter(sections=None).delete()
