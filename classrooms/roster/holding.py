"""Changing a whole class while its seasons may be in play."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.db import transaction
from django.utils.translation import gettext as _

from classrooms.live.writing import Reach, writing
from classrooms.models import Classroom, Season
from classrooms.refusals import Refused


@contextmanager
def holding(*classrooms: Classroom) -> Iterator[None]:
    """One transaction, under the lock of every season of these classes. Their open pages follow.

    The block may write to a season again, or delete it. Open no transaction around this: locks are always
    taken seasons first and in order, so that two writers never wait for each other.
    """
    seasons = Season.objects.filter(classroom__in=classrooms).order_by("pk").values_list("pk", flat=True)
    with ExitStack() as locks:
        writes = []
        for season_id in list(seasons):
            with suppress(Refused):
                writes.append(locks.enter_context(writing(season_id, Reach.MOVES)))
        locks.enter_context(transaction.atomic())
        rows = Classroom.objects.filter(pk__in=[room.pk for room in classrooms]).order_by("pk")
        if len(rows.select_for_update(no_key=True)) < len(classrooms):
            raise Refused(_("This class no longer exists."))
        yield
        remaining = set(seasons.all())
        for write in writes:
            if write.season_id in remaining:
                write.widen(Reach.ROOM)
