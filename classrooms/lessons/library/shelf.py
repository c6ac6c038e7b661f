"""Keeping a teacher's lessons. A document may be a draft that can't be taught yet."""

from django.db import transaction
from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused, Stale
from classrooms.coursework.words import shown
from classrooms.lessons.document import Lesson
from classrooms.lessons.library import pictures
from classrooms.models import Teacher
from classrooms.models.lessons import OwnLesson
from games.contract import Json

MOST_LESSONS = 200


@transaction.atomic
def create(teacher: Teacher, document: Json, sender: Teacher | None = None) -> OwnLesson:
    # Locked, so that two at once can't both take the last place.
    list(Teacher.objects.filter(pk=teacher.pk).select_for_update(no_key=True))
    if teacher.lessons.count() >= MOST_LESSONS:
        text = _("Your library holds %(most)d lessons, which is the most. Delete one first.")
        raise Refused(text % {"most": MOST_LESSONS})
    lesson = teacher.lessons.create(document=document, sender=sender)
    pictures.hold(lesson, document)
    return lesson


def same_as(teacher: Teacher, document: Json) -> OwnLesson | None:
    """So that the Back button, or a second press, leaves no pile of copies."""
    alike = teacher.lessons.filter(document__title=document["title"])
    return next((one for one in alike if one.document == document), None)


def listed(teacher: Teacher) -> list[tuple[OwnLesson, str]]:
    """Each with its title."""
    return [(one, shown(one.document["title"])) for one in teacher.lessons.select_related("sender")]


def own(teacher: Teacher, pk: int) -> OwnLesson:
    return get_object_or_404(teacher.lessons, pk=pk)


@transaction.atomic
def save(lesson: OwnLesson, document: Json, revision: int) -> None:
    """`revision` is the one that the change began from. Afterwards `lesson` has the next."""
    now = timezone.now()
    unchanged = OwnLesson.objects.filter(pk=lesson.pk, revision=revision)
    if not unchanged.update(document=document, revision=F("revision") + 1, changed_at=now):
        raise Stale(_("This lesson has been changed in another tab. Reload the page."))
    pictures.hold(lesson, document)
    lesson.document, lesson.revision, lesson.changed_at = document, revision + 1, now


def for_others(lesson: OwnLesson) -> Json:
    """Without the steps that its teacher has deleted, which are kept only to be put back."""
    whole = Lesson.model_validate(lesson.document).as_taught()
    return whole.changed(steps=whole.taught).to_json()


@transaction.atomic
def share(lesson: OwnLesson, colleague: Teacher) -> None:
    """They get a copy, which is theirs alone from then on."""
    if same_as(colleague, document := for_others(lesson)):
        return
    is_full = colleague.lessons.count() >= MOST_LESSONS
    if not is_full:
        create(colleague, document, sender=lesson.teacher)
    if is_full or pictures.bytes_of(colleague) > pictures.MOST_BYTES_IN_ALL:
        raise Refused(_("Your colleague's library has no room for this lesson."))


@transaction.atomic
def delete(lesson: OwnLesson, revision: int) -> None:
    held = pictures.ids(lesson.pictures.all())
    if not OwnLesson.objects.filter(pk=lesson.pk, revision=revision).delete()[0]:
        raise Stale(_("This lesson has been changed in another tab. Reload the page."))
    pictures.drop_unused(held)
