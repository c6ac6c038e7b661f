"""Teachers' own pictures. One is kept for as long as a lesson or a season names it."""

import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.coursework.steps import OWN_PICTURE, own_picture_in
from classrooms.models import Season, Teacher
from classrooms.models.lessons import LessonPicture, OwnLesson
from games.contract import Json

MOST_BYTES_IN_ALL = 50 * 2**20
SPARED = timedelta(days=1)
"""One that has just been uploaded, or taken off a step, may yet be saved or put back."""


def add(teacher: Teacher, shrunk: bytes) -> str:
    """Returns what a step's `picture` calls it."""
    if bytes_of(teacher) + len(shrunk) > MOST_BYTES_IN_ALL:
        text = _("Your pictures fill the %(most)d MB that you have. Delete a lesson or an old season first.")
        raise Refused(text % {"most": MOST_BYTES_IN_ALL // 2**20})
    kept = teacher.pictures.create(name=secrets.token_hex(16), size=len(shrunk), content=shrunk)
    return OWN_PICTURE.format(kept.name)


def bytes_of(teacher: Teacher) -> int:
    """Not those that have lived on in a colleague's library, as only the colleague can free them."""
    theirs = LessonPicture.objects.filter(Q(lessons__teacher=teacher) | Q(teacher=teacher, lessons=None))
    return LessonPicture.objects.filter(pk__in=theirs).aggregate(all=Sum("size"))["all"] or 0


def of(teacher: Teacher) -> QuerySet[LessonPicture]:
    """All that they have added, hold or teach."""
    held = LessonPicture.objects.filter(lessons__teacher=teacher)
    taught = LessonPicture.objects.filter(seasons__classroom__teachers=teacher)
    return LessonPicture.objects.filter(Q(teacher=teacher) | Q(pk__in=held) | Q(pk__in=taught))


def named_in(document: Json) -> QuerySet[LessonPicture]:
    names = (own_picture_in(step.get("picture", "")) for step in document["steps"])
    return LessonPicture.objects.filter(name__in=list(filter(None, names)))


def ids(pictures: QuerySet[LessonPicture]) -> set[int]:
    return set(pictures.values_list("pk", flat=True))


def hold(holder: OwnLesson | Season, document: Json) -> None:
    """For a caller that stores the document in the same transaction."""
    wanted = ids(named_in(document))
    if changed := wanted ^ ids(holder.pictures.all()):
        LessonPicture.objects.filter(pk__in=changed).update(touched_at=timezone.now())
        holder.pictures.set(wanted)


def drop_unused(among: Collection[int]) -> None:
    _unused().filter(pk__in=among).only("pk").delete()


def expire(now: datetime) -> None:
    drop_unused(ids(_unused().filter(touched_at__lt=now - SPARED)))


def _unused() -> QuerySet[LessonPicture]:
    return LessonPicture.objects.filter(lessons=None, seasons=None)
