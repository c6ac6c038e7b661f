"""Keeping each platform's gradebook equal to what has been returned.

Nothing that changes a mark, a name or a dispute knows of this. All of them change the season's `room_stamp`,
and then its marks are compared with what was sent. One worker at a time has a platform, so a later mark never
overtakes an earlier one.
"""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from classrooms.live.writing import in_turn
from classrooms.lti import results
from classrooms.lti.failures import Cause, Failure
from classrooms.lti.results import Result
from classrooms.models import Classroom, Season
from classrooms.models.coursework import Mark
from classrooms.models.lti import Activity, Launch, Opening, Platform, Sending

EVERY_SECONDS = 2
HELD_FOR = timedelta(seconds=90)
"""Longer than any one mark can take. After it, another worker carries on for one that has died."""
BETWEEN_TURNS = timedelta(seconds=1)
"""Moodle refuses a second score for a cell within the same second."""
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=15), timedelta(hours=6)
MOST_TRIES = 40
"""That takes about a week."""
AT_ONCE = 40
UNSURE = "?"
"""In place of what was sent, while a call may have arrived without its answer coming back."""
_FOR_EVERYONE = (Cause.UNREACHABLE, Cause.BUSY, Cause.NO_TOKEN)

logger = logging.getLogger(__name__)


class _TakenOver(Exception):
    pass


class _Turn:
    """One worker's hold on a platform."""

    def __init__(self, platform: Platform) -> None:
        self.platform, self.until, self.rest = platform, platform.busy_until, BETWEEN_TURNS

    def hold(self, longer: timedelta = HELD_FOR) -> None:
        until = timezone.now() + longer
        if not Platform.objects.filter(pk=self.platform.pk, busy_until=self.until).update(busy_until=until):
            raise _TakenOver
        self.until = until


def changed() -> QuerySet[Opening]:
    """Those whose marks may differ from what was last compared."""
    returned = Mark.objects.filter(prompt__season=OuterRef("season"), returned__isnull=False)
    sent = Sending.objects.filter(activity=OuterRef("activity"))
    return Opening.objects.exclude(stamp=F("season__room_stamp")).filter(Exists(returned) | Exists(sent))


def carry_on() -> None:
    now = timezone.now()
    # A hold can be that long only if the clock has been put back.
    for platform in Platform.objects.filter(Q(busy_until__lte=now) | Q(busy_until__gt=now + LONGEST_WAIT)):
        own = changed().filter(activity__course__platform=platform)
        stale = list(Activity.objects.filter(pk__in=own.values("activity")))
        if stale or _due(platform).exists():
            turn = _Turn(platform)
            try:
                turn.hold()
                for activity in stale:
                    _compare(activity)
                _send_due(turn)
                turn.hold(turn.rest)
            except _TakenOver:
                continue


def again(seasons: list[Season], everything: bool) -> None:
    """What has failed goes now. So may all the rest, for a gradebook that was changed by hand."""
    cells = Sending.objects.filter(season__in=seasons)
    if everything:
        cells.exclude(wanted="").update(sent=UNSURE)
    cells.exclude(sent=F("wanted")).update(due_at=timezone.now(), tries=0, problem="", detail="")


def unfinished(classes: Sequence[Classroom]) -> Season | None:
    """One of their seasons with marks that are still on their way."""
    cells = Sending.objects.filter(member__left=False).exclude(due_at=None)
    waiting = Q(pk__in=cells.values("season")) | Q(pk__in=changed().values("season"))
    return Season.objects.filter(waiting, classroom__in=classes).first()


def forget_old(now: datetime) -> None:
    Launch.objects.filter(expires_at__lt=now).delete()


def _due(platform: Platform) -> QuerySet[Sending]:
    """The cell of one who has left the course waits, in case they come back."""
    own = Sending.objects.filter(activity__course__platform=platform, member__left=False)
    return own.filter(due_at__lte=timezone.now(), season__classroom__deleted=False)


def _results(activity: Activity) -> dict[int, Result]:
    """By student. One who changed class keeps the mark of the class that they played in."""
    found: dict[int, Result] = {}
    standing = set(activity.sendings.values_list("member__student", "wanted"))
    for season in activity.seasons:
        found = results.of_season(season, standing) | found
    return found


def _compare(activity: Activity) -> None:
    # The stamps first, so that a change meanwhile is compared again.
    stamps = list(activity.openings.values_list("pk", "season__room_stamp"))
    wanted, now = _results(activity), timezone.now()
    cells = {cell.member_id: cell for cell in activity.sendings.filter(season__classroom__deleted=False)}
    try:
        with in_turn(), transaction.atomic():
            for member in activity.course.members.all():
                result = wanted.get(member.student_id)
                cell = cells.get(member.pk) or Sending(activity=activity, member=member)
                if cell.wanted != (digest := result.digest if result else ""):
                    cell.wanted, cell.tries, cell.problem, cell.detail = digest, 0, "", ""
                    cell.season_id = result.season_id if result else cell.season_id
                    cell.due_at = None if digest == cell.sent else now
                    cell.save()
            for pk, stamp in stamps:
                Opening.objects.filter(pk=pk).update(stamp=stamp)
    except IntegrityError:
        logger.info("A student or a season was deleted while its marks were compared.")


def _send_due(turn: _Turn) -> None:
    due = _due(turn.platform)
    wanted: dict[int, dict[int, Result]] = {}
    for pk in list(due.order_by("due_at", "pk").values_list("pk", flat=True)[:AT_ONCE]):
        cell = due.select_related("activity__course__platform", "member", "season").filter(pk=pk).first()
        if cell is None:
            continue
        turn.hold()
        if changed().filter(activity=cell.activity_id).exists():
            return
        if cell.activity_id not in wanted:
            wanted[cell.activity_id] = _results(cell.activity)
        result = wanted[cell.activity_id].get(cell.member.student_id)
        try:
            _send(cell, result)
        except Failure as failure:
            if failure.cause in _FOR_EVERYONE:
                turn.rest = max(timedelta(seconds=failure.wait), BETWEEN_TURNS)
                _put_off(due, failure)
                # It goes last next time, in case it is the only one that fails.
                Sending.objects.filter(pk=pk).update(due_at=F("due_at") + BETWEEN_TURNS)
                return
            is_its_own = bool(cell.activity.column_url)
            _put_off(due.filter(pk=pk) if is_its_own else due.filter(activity=cell.activity_id), failure)


def _send(cell: Sending, result: Result | None) -> None:
    from classrooms.lti.wire import services

    activity, stored = cell.activity, Sending.objects.filter(pk=cell.pk)
    if not activity.column_url:
        title = cell.season.title or cell.season.spaced_code
        activity.column_url = services.column(activity, title, results.most_of(cell.season))
        Activity.objects.filter(pk=activity.pk, column_url="").update(column_url=activity.column_url)
    stored.update(sent=UNSURE)
    try:
        services.send(activity, cell.member.user_id, result)
    except Failure as failure:
        if failure.code in range(400, 500) or failure.cause in (
            Cause.NO_TOKEN,
            Cause.NOT_OFFERED,
            Cause.FOREIGN,
        ):
            stored.update(sent=cell.sent)
        raise
    digest = result.digest if result else ""
    stored.update(wanted=digest, sent=digest, due_at=None, tries=0, problem="", detail="")


def _put_off(cells: QuerySet[Sending], failure: Failure) -> None:
    now = timezone.now()
    for tries in set(cells.values_list("tries", flat=True)):
        wait = min(FIRST_WAIT * 2 ** min(tries, 20), LONGEST_WAIT)
        due_at = now + max(wait, timedelta(seconds=failure.wait)) if tries + 1 < MOST_TRIES else None
        cells.filter(tries=tries).update(
            tries=tries + 1, due_at=due_at, problem=failure.cause, detail=failure.detail
        )
