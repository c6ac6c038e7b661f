"""How long things last, and deleting those whose time has come."""

import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from classrooms.common import reserve
from classrooms.common.refusals import Refused
from classrooms.data import timekeeping
from classrooms.data.backup.copies import copies_folder, damaged_folder
from classrooms.data.privacy import deleting, purging, scrubbing
from classrooms.lti import courses
from classrooms.models import Classroom, Player, Teacher
from classrooms.models.lti import Course
from classrooms.models.people import TermExport
from classrooms.roster.holding import holding

PERIODS = (30, 90, 180, 365)
"""The days for which a teacher may have student data kept."""
GRACE = timedelta(days=7)
"""Nothing expires this soon after the choice, so that a slip of the mouse costs no results."""
TERM_EXPORT_LASTS = timedelta(days=7)
MIGRATION_COPY_LASTS = timedelta(days=30)
SAMPLE_LASTS = timedelta(hours=24)

ROSTER = 0
"""Stands beside the ids of seasons."""

logger = logging.getLogger(__name__)


def choose(teacher: Teacher, days: int) -> None:
    Teacher.objects.filter(pk=teacher.pk).exclude(keeps_days=days).update(
        keeps_days=days, keeps_since=timezone.now()
    )


def schedule(classroom: Classroom) -> dict[int, datetime]:
    """When each season goes, by its id, and then the roster. The longest of its teachers' choices holds."""
    teachers = list(classroom.teachers.all())
    if not (teachers and all(teacher.keeps_days for teacher in teachers)):
        return {}
    kept = timedelta(days=max(teacher.keeps_days for teacher in teachers))
    corrected = timekeeping.history().corrected
    earliest = max(corrected(teacher.keeps_since) for teacher in teachers) + GRACE
    # Not `touched_at`: the timer of an abandoned season keeps that fresh for ever.
    seasons = classroom.seasons.annotate(seen=Max("players__seen_at"))
    used: dict[int, datetime] = {
        pk: max(map(corrected, filter(None, times)))
        for pk, *times in seasons.values_list("pk", "created_at", "closes_at", "seen")
    }
    if added := classroom.students.aggregate(last=Max("added_at"))["last"]:
        used[ROSTER] = max([corrected(added), *used.values()])
    return {what: max(last + kept, earliest) for what, last in used.items()}


def postponed(teacher: Teacher) -> datetime | None:
    """When data goes that is due by the clock, and is kept only because the clock has jumped."""
    history = timekeeping.history()
    if not (teacher.keeps_days and history.gaps):
        return None
    dates = [when for classroom in teacher.classrooms.all() for when in schedule(classroom).values()]
    overdue = [when for when in dates if history.believed() < when <= history.last]
    return history.first_chance(min(overdue)) if overdue else None


def expire_student_data() -> None:
    for classroom in Classroom.objects.filter(teachers__keeps_days__gt=0).distinct():
        if not (due := _due(classroom)):
            continue
        reserve.make_room_to_delete()
        scrubbing.remind()
        said = "By its teachers' choice of expiry, class %d loses %d seasons%s."
        logger.warning(said, classroom.pk, len(due - {ROSTER}), " and its roster" if ROSTER in due else "")
        for few in [*purging.few_at_a_time(classroom.seasons.filter(pk__in=due)), []]:
            # Another worker may be at it too, or a student may have come back.
            with suppress(Refused), purging.giving_way(), holding(classroom):
                due = _due(classroom)
                deleting.drop_seasons(classroom, classroom.seasons.filter(pk__in=due.intersection(few)))
                if due == {ROSTER}:
                    # Or the course's list would bring the roster back.
                    for course in Course.objects.filter(sections__classroom=classroom):
                        courses.unlink(course, classroom)
                    # One who was moved here stays as long as their work in the earlier class.
                    classroom.students.filter(players=None).delete()
        scrubbing.after_deleting()


def expire_samples() -> None:
    cutoff = timekeeping.history().believed(timekeeping.SHORT_WAIT) - SAMPLE_LASTS
    for teacher in Teacher.objects.filter(sample=True, created_at__lt=cutoff):
        if not Player.objects.filter(season__classroom__teachers=teacher, seen_at__gt=cutoff).exists():
            with suppress(Refused):
                deleting.delete_account(teacher)


def expire_term_exports() -> None:
    over = TermExport.objects.filter(state__in=(TermExport.State.DONE, TermExport.State.FAILED))
    old = [pk for pk, made_at in over.values_list("pk", "made_at") if _is_over(made_at, TERM_EXPORT_LASTS)]
    if old and over.filter(pk__in=old).delete()[0]:
        logger.warning("End-of-term exports that have expired and are deleted: %d.", len(old))
        purging.purge()
        scrubbing.after_deleting()


def expire_migration_copies() -> None:
    """They hold every name that the database held, deleted since or not. So does a damaged one."""
    for copy in [*copies_folder().glob("*"), *damaged_folder().glob("*")]:
        with suppress(FileNotFoundError):
            made_at = datetime.fromtimestamp(copy.stat().st_mtime, UTC)
            if copy.is_file() and _is_over(made_at, MIGRATION_COPY_LASTS):
                copy.unlink()


def _is_over(made_at: datetime, lasts: timedelta) -> bool:
    history = timekeeping.history()
    return history.corrected(made_at) + lasts < history.believed()


def _due(classroom: Classroom) -> set[int]:
    now = timekeeping.history().believed()
    return {what for what, when in schedule(classroom).items() if when <= now}
