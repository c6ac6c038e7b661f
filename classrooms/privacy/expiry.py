"""How long things last, and deleting those whose time has come."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from classrooms.backup.copies import copies_folder
from classrooms.models import Classroom, Player, Teacher
from classrooms.models.people import TermExport
from classrooms.privacy import deleting, scrubbing
from classrooms.refusals import Refused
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
    earliest = max(teacher.keeps_since for teacher in teachers) + GRACE
    # Not `touched_at`: the timer of an abandoned season keeps that fresh for ever.
    seasons = classroom.seasons.annotate(seen=Max("players__seen_at"))
    used: dict[int, datetime] = {
        pk: max(filter(None, times))
        for pk, *times in seasons.values_list("pk", "created_at", "closes_at", "seen")
    }
    if added := classroom.students.aggregate(last=Max("added_at"))["last"]:
        used[ROSTER] = max([added, *used.values()])
    return {what: max(last + kept, earliest) for what, last in used.items()}


def expire_student_data() -> None:
    for classroom in Classroom.objects.filter(teachers__keeps_days__gt=0).distinct():
        if not _due(classroom):
            continue
        # Another worker may be at it too.
        with suppress(Refused), holding(classroom):
            due = _due(classroom)
            deleting.drop_seasons(classroom, classroom.seasons.filter(pk__in=due))
            if ROSTER in due:
                classroom.students.all().delete()
        scrubbing.after_deleting()


def expire_samples() -> None:
    cutoff = timezone.now() - SAMPLE_LASTS
    for teacher in Teacher.objects.filter(sample=True, created_at__lt=cutoff):
        if not Player.objects.filter(season__classroom__teachers=teacher, seen_at__gt=cutoff).exists():
            with suppress(Refused):
                deleting.delete_account(teacher)


def expire_term_exports() -> None:
    if TermExport.objects.filter(made_at__lt=timezone.now() - TERM_EXPORT_LASTS).delete()[0]:
        scrubbing.after_deleting()


def expire_migration_copies() -> None:
    """They hold every name that the database held, deleted since or not."""
    cutoff = (timezone.now() - MIGRATION_COPY_LASTS).timestamp()
    for copy in copies_folder().glob("*"):
        with suppress(FileNotFoundError):
            if copy.is_file() and copy.stat().st_mtime < cutoff:
                copy.unlink()


def _due(classroom: Classroom) -> set[int]:
    now = timezone.now()
    return {what for what, when in schedule(classroom).items() if when <= now}
