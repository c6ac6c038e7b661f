"""Making sure that what was deleted has left the SQLite file and its write-ahead log.

`secure_delete` wipes a deleted row, but not the copies that it left in a page's spare space as it was moved
about. Only rewriting the file does, and that stops every writer for as long as it takes.
"""

import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from classrooms.common import reserve
from classrooms.data.storage import checkpoints
from classrooms.live.writing import in_turn
from classrooms.models import Player

logger = logging.getLogger(__name__)
AT_ONCE_BYTES = 10 * 1024 * 1024
"""A larger file is rewritten when nobody is playing."""
QUIET_FOR = timedelta(minutes=5)
AT_THE_LATEST = timedelta(hours=24)
PATIENCE_MILLISECONDS = 150


def after_deleting() -> None:
    if connection.vendor == "sqlite":
        remind()
        transaction.on_commit(catch_up)


def remind() -> None:
    if connection.vendor == "sqlite" and not _reminder().exists():
        _reminder().touch()


def catch_up() -> None:
    """Does what is due. If the database is busy, the reminder stays for the next call."""
    try:
        due_since = datetime.fromtimestamp(_reminder().stat().st_mtime, UTC)
    except FileNotFoundError:
        return
    now = timezone.now()
    playing = Player.objects.filter(seen_at__range=(now - QUIET_FOR, now + QUIET_FOR))
    is_time = _size() <= AT_ONCE_BYTES or abs(now - due_since) > AT_THE_LATEST or not playing.exists()
    # Rewriting takes room for two more copies, and a failed try would fill the disk to its last byte.
    rewrite = is_time and reserve.free_bytes() > 2 * _size(in_use=True) + reserve.LOW_BYTES
    with in_turn():
        scrubbed = _scrub(rewrite)
    if scrubbed and rewrite:
        _reminder().unlink(missing_ok=True)


def _reminder() -> Path:
    return Path(settings.DATA_DIR) / "scrub-due"


def _size(in_use: bool = False) -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM pragma_page_count, pragma_freelist_count, pragma_page_size")
        pages, unused, size = cursor.fetchone()
        return int((pages - unused if in_use else pages) * size)


def _scrub(rewrite: bool) -> bool:
    try:
        with checkpoints.patience(PATIENCE_MILLISECONDS), connection.cursor() as cursor:
            if rewrite:
                cursor.execute("VACUUM")
            # Emptying the log waits for every reader, a backup included, and writers wait behind it.
            return checkpoints.checkpoint("TRUNCATE", PATIENCE_MILLISECONDS)
    except OperationalError as error:
        logger.warning("Deleted data will be wiped from the database file later: %s", error)
        return False
