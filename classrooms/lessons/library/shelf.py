"""Keeping a teacher's lessons. A document is stored as it is given, so it may be a draft."""

from django.db import transaction
from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused, Stale
from classrooms.models import Teacher
from classrooms.models.lessons import OwnLesson
from games.contract import Json

MOST_LESSONS = 200


@transaction.atomic
def create(teacher: Teacher, document: Json) -> OwnLesson:
    if teacher.lessons.count() >= MOST_LESSONS:
        text = _("Your library holds %(most)d lessons, which is the most. Delete one first.")
        raise Refused(text % {"most": MOST_LESSONS})
    return teacher.lessons.create(document=document)


def own(teacher: Teacher, pk: int) -> OwnLesson:
    return get_object_or_404(teacher.lessons, pk=pk)


@transaction.atomic
def save(lesson: OwnLesson, document: Json, revision: int) -> None:
    """`revision` is the one that the change began from. Afterwards `lesson` has the next."""
    now = timezone.now()
    unchanged = OwnLesson.objects.filter(pk=lesson.pk, revision=revision)
    if not unchanged.update(document=document, revision=F("revision") + 1, changed_at=now):
        raise Stale(_("This lesson has been changed in another tab. Reload the page."))
    lesson.document, lesson.revision, lesson.changed_at = document, revision + 1, now
