"""How far the clock can be believed when something is to be deleted by it.

A clock that has been set a year ahead looks just like a laptop that was off for a year. So the server notes
each gap between its looks at the clock, and what fell due in a gap waits until it has seen some time pass.
"""

import logging
import os
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import Max
from django.utils import timezone
from pydantic import AwareDatetime, BaseModel

from classrooms.models import Season, Teacher

GAP = timedelta(hours=1)
"""A running server looks far more often than this."""
SHORT_WAIT, LONG_WAIT = timedelta(hours=1), timedelta(days=7)
MOST_CREDIT = timedelta(days=3)
"""What a later gap counts for in a wait, so that a second jump does not confirm the first."""
REMEMBERED = timedelta(days=400)

logger = logging.getLogger(__name__)


class Gap(BaseModel):
    start: AwareDatetime
    waited: timedelta = timedelta()


class Step(BaseModel):
    before: AwareDatetime
    after: AwareDatetime


class Slip(BaseModel):
    """The clock showed these times when it was really shortly before `really`."""

    first: AwareDatetime
    last: AwareDatetime
    really: AwareDatetime


class History(BaseModel):
    last: AwareDatetime
    gaps: list[Gap] = []
    steps_back: list[Step] = []
    slips: list[Slip] = []

    def see(self, now: datetime) -> None:
        step = now - self.last
        for gap in self.gaps:
            gap.waited += min(max(step, timedelta()), MOST_CREDIT)
        if step > GAP:
            self.gaps.append(Gap(start=self.last))
            # Only a jump of the same order shows that the step back was the mistake.
            self.slips += [
                Slip(first=back.after - GAP, last=self.last + GAP, really=now)
                for back in self.steps_back
                if now > back.before - GAP and step > (back.before - back.after) / 2
            ]
        elif step < -GAP:
            self.steps_back.append(Step(before=self.last, after=now))
        self.gaps = [gap for gap in self.gaps if gap.waited < LONG_WAIT]
        self.steps_back = [back for back in self.steps_back if now <= back.before - GAP]
        self.slips = [slip for slip in self.slips if self.believed() - slip.really < REMEMBERED]
        self.last = now

    def believed(self, wait: timedelta = LONG_WAIT) -> datetime:
        """What was due by this time may go."""
        return min([self.last, *(gap.start for gap in self.gaps if gap.waited < wait)])

    def first_chance(self, due: datetime) -> datetime:
        """When something that is due then can go at the earliest."""
        return max([due, *(self.last + LONG_WAIT - gap.waited for gap in self.gaps if gap.start < due)])

    def corrected(self, stamp: datetime) -> datetime:
        """Work that was done while the clock was behind is younger than its date says."""
        return max([stamp, *(slip.really for slip in self.slips if slip.first <= stamp <= slip.last)])


def history() -> History:
    found = _stored() or History(last=timezone.now())
    found.see(timezone.now())
    return found


def look() -> History:
    """The same, and remembered."""
    before, found = _stored(), history()
    if before and abs(found.last - before.last) > MOST_CREDIT:
        said = (
            "The clock says %s, and last said %s. If that is wrong, correct it within %d days: expiry waits."
        )
        logger.warning(said, f"{found.last:%Y-%m-%d}", f"{before.last:%Y-%m-%d}", LONG_WAIT.days)
    _store(found)
    return found


def begin() -> None:
    """Before the server writes anything. On a first start, the data says when the clock was last seen."""
    if not _stored():
        used = Season.objects.aggregate(at=Max("touched_at")), Teacher.objects.aggregate(at=Max("last_login"))
        _store(History(last=max((one["at"] for one in used if one["at"]), default=timezone.now())))


def _path() -> Path:
    return Path(settings.DATA_DIR) / "clock.json"


def _stored() -> History | None:
    try:
        return History.model_validate_json(_path().read_bytes())
    except (OSError, ValueError):
        return None


def _store(found: History) -> None:
    """On a full disk the old one stays, which only makes expiry wait longer."""
    partial = _path().with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        try:
            partial.write_text(found.model_dump_json())
            partial.replace(_path())
        finally:
            partial.unlink(missing_ok=True)
