"""Changing a whole class while its seasons may be in play."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.live.announcing import Change, announce
from classrooms.live.writing import in_turn
from classrooms.models import Classroom, Season
from classrooms.models.seasons import new_stamp


@contextmanager
def holding(*classrooms: Classroom) -> Iterator[None]:
    """One transaction, under the lock of every season of these classes. Their open pages follow.

    The block may write to a season again, or delete it. Open no transaction around this: locks are always
    taken seasons first and in order, so that two writers never wait for each other.
    """
    seasons = Season.objects.filter(classroom__in=classrooms).order_by("pk").values_list("pk", flat=True)
    with in_turn(), transaction.atomic():
        locked = Season.objects.filter(pk__in=list(seasons.select_for_update(no_key=True)))
        rows = Classroom.objects.filter(pk__in=[room.pk for room in classrooms], deleted=False).order_by("pk")
        if len(rows.select_for_update(no_key=True)) < len(classrooms):
            raise Refused(_("This class no longer exists."))
        yield
        # All at once, as a write to each of a year's seasons would hold up every other class.
        stamp = new_stamp() + F("pk")
        locked.update(revision=F("revision") + 1, stamp=stamp, room_stamp=stamp)
        for season_id, revision in locked.values_list("pk", "revision"):
            transaction.on_commit(partial(announce, Change(season_id, revision, True, None)))
