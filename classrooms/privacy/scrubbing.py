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

from classrooms.models import Player

logger = logging.getLogger(__name__)
AT_ONCE_BYTES = 30 * 1024 * 1024
"""A larger file is rewritten when nobody is playing."""
QUIET_FOR = timedelta(minutes=5)
AT_THE_LATEST = timedelta(hours=24)
PATIENCE_MILLISECONDS = 1000


def after_deleting() -> None:
    if connection.vendor == "sqlite":
        if not _reminder().exists():
            _reminder().touch()
        transaction.on_commit(catch_up)


def catch_up() -> None:
    """Does what is due. If the database is busy, the reminder stays for the next call."""
    try:
        due_since = datetime.fromtimestamp(_reminder().stat().st_mtime, UTC)
    except FileNotFoundError:
        return
    now = timezone.now()
    playing = Player.objects.filter(seen_at__gt=now - QUIET_FOR)
    rewrite = _size() <= AT_ONCE_BYTES or now - due_since > AT_THE_LATEST or not playing.exists()
    if _scrub(rewrite) and rewrite:
        _reminder().unlink(missing_ok=True)


def _reminder() -> Path:
    return Path(settings.DATA_DIR) / "scrub-due"


def _size() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])


def _scrub(rewrite: bool) -> bool:
    with connection.cursor() as cursor:
        (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        # Emptying the log waits for every reader, a backup included, and writers wait behind it.
        cursor.execute(f"PRAGMA busy_timeout={PATIENCE_MILLISECONDS}")
        try:
            if rewrite:
                cursor.execute("VACUUM")
            busy, _frames, _moved = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            return not busy
        except OperationalError as error:
            logger.warning("Deleted data will be wiped from the database file later: %s", error)
            return False
        finally:
            cursor.execute(f"PRAGMA busy_timeout={int(patience)}")
