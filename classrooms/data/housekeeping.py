"""Deleting what has expired, and finishing long work. The server does both from its start, at intervals."""

import logging
import threading
from collections.abc import Callable

from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.db import connection

from classrooms.accounts import throttle
from classrooms.common import reserve, trouble
from classrooms.data import timekeeping
from classrooms.data.privacy import expiry, purging, scrubbing, term
from classrooms.data.storage import checkpoints
from classrooms.lessons import pacing
from classrooms.lessons.library import pictures
from classrooms.live import practice
from classrooms.live.writing import in_turn
from classrooms.lti import sending
from classrooms.models import Link

EVERY_SECONDS = 600
JOBS_EVERY_SECONDS = 1

logger = logging.getLogger(__name__)


def sweep() -> None:
    now = timekeeping.look().believed(timekeeping.SHORT_WAIT)
    purging.purge()
    practice.expire(now)
    pacing.end_those_left(now)
    Link.objects.filter(expires_at__lt=now).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    throttle.forget_old()
    sending.forget_old(now)
    expiry.expire_student_data()
    expiry.expire_samples()
    expiry.expire_term_exports()
    pictures.expire(now)
    scrubbing.catch_up()
    expiry.expire_migration_copies()
    reserve.refill()


def shorten_log() -> None:
    if checkpoints.is_due():
        with in_turn():
            checkpoints.checkpoint()


def start() -> threading.Event:
    """Set the event to stop. Nothing waits for these threads: their work is safe to cut short."""
    stop = threading.Event()
    duties = {sweep: EVERY_SECONDS, term.carry_on: JOBS_EVERY_SECONDS, shorten_log: JOBS_EVERY_SECONDS}
    duties[sending.carry_on] = sending.EVERY_SECONDS
    for work, seconds in duties.items():
        threading.Thread(target=_repeat, args=(work, seconds, stop), name=work.__name__, daemon=True).start()
    return stop


def _repeat(work: Callable[[], None], seconds: float, stop: threading.Event) -> None:
    failing = False
    while not stop.is_set():
        try:
            work()
            failing = False
        except Exception as error:
            if not (trouble.noticed(error) or failing):
                logger.warning("Retrying: %r", error, exc_info=not isinstance(error, DatabaseError))
            failing = True
        # PostgreSQL's pool has none to spare for a thread that mostly sleeps.
        if failing or connection.vendor != "sqlite":
            connection.close()
        stop.wait(seconds)
