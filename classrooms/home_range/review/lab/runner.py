"""Works through the lab's queue. A worker runs one trial at a time, from a thread that waits on a pipe."""

import json
import logging
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone

import classrooms
from classrooms.home_range.review.lab import bots
from classrooms.models.review import Trial
from games.contract import Json

SILENCE = timedelta(seconds=20)
"""After this, a trial's worker is taken for dead and another may start it again."""
REPORT_SECONDS = 0.5

logger = logging.getLogger(__name__)
_working = threading.Lock()


def wake() -> None:
    """A look at a queue that stands still calls this, so a restart loses no trial that anyone waits for."""
    if _unclaimed().exists() and _working.acquire(blocking=False):
        threading.Thread(target=_work_in_thread, name="lab", daemon=True).start()


def is_recent(heard_at: datetime | None) -> bool:
    return heard_at is not None and heard_at >= timezone.now() - SILENCE


def work() -> None:
    while trial := _of_seasons().first() or _unclaimed().order_by("pk").first():
        if _unclaimed().filter(pk=trial.pk).update(heard_at=timezone.now()):
            _run(trial)


def start_bots() -> "subprocess.Popen[str]":
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, "-m", bots.__name__, str(settings.BOTS_NICENESS)],
        cwd=Path(classrooms.__file__).parent.parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        creationflags=flags,
    )


def _work_in_thread() -> None:
    try:
        work()
    except DatabaseError as error:
        logger.warning("The lab could not save: %s", error)
    finally:
        _working.release()
        connection.close()


def _unclaimed() -> QuerySet[Trial]:
    now = timezone.now()
    return Trial.objects.filter(finished=False).exclude(heard_at__range=(now - SILENCE, now + SILENCE))


def _of_seasons() -> QuerySet[Trial]:
    """A class may be waiting for these, so they come before any forecast."""
    return _unclaimed().exclude(season=None).order_by("-for_teacher", "pk")


def _run(trial: Trial) -> None:
    row = Trial.objects.filter(pk=trial.pk, finished=False)
    wanted, decks, reported = bots.recipe_in(trial.recipe).decks, [], time.monotonic()
    try:
        for tally in _tallies(trial.recipe):
            decks.append(tally)
            if time.monotonic() - reported > REPORT_SECONDS:
                reported = time.monotonic()
                if trial.season_id is None and _of_seasons().exists():
                    row.update(percent=0, heard_at=None)
                    return
                if not row.update(percent=100 * len(decks) // wanted, heard_at=timezone.now()):
                    return
    except (OSError, ValueError) as error:
        logger.warning("The lab's bots stopped: %s", error)
    row.update(finished=True, percent=100, decks=decks if len(decks) == wanted else [])


def _tallies(recipe: Json) -> Iterator[Json]:
    with start_bots() as process:
        assert process.stdin is not None
        assert process.stdout is not None
        json.dump(recipe, process.stdin)
        process.stdin.close()
        yield from map(json.loads, process.stdout)
