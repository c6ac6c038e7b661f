"""Why data can't be saved or read, in words that say what to do about it."""

import errno
import logging
import sqlite3
import time
from enum import StrEnum

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from classrooms.common import reserve
from classrooms.common.installation import command

REMEMBERED_SECONDS = 10
"""Open pages try again sooner, so trouble that lasts is noticed again before it is forgotten."""

logger = logging.getLogger(__name__)


class Trouble(StrEnum):
    FULL = "the disk is full"
    READ_ONLY = "the data is read-only"
    DAMAGED = "the database is damaged"
    FAILING = "the disk refuses to read or write"

    @property
    def cause(self) -> str:
        return {
            Trouble.FULL: _("The server's disk is full, so nothing can be saved."),
            Trouble.READ_ONLY: _("The server may not write to its data, so nothing can be saved."),
            Trouble.DAMAGED: _("The server's database is damaged, and some of it can't be read."),
            Trouble.FAILING: _("The server's disk refuses to read or write."),
        }[self]

    @property
    def advice(self) -> str:
        """The cause and the way out, for whoever runs the server."""
        if connection.vendor != "sqlite":
            return self.cause + " " + _("Tell whoever runs the database server.")
        way_out = {
            Trouble.FULL: _(
                "Delete other files from the disk that holds %(folder)s, or delete old seasons here."
            ),
            Trouble.READ_ONLY: _(
                "Make the folder %(folder)s and its files writable, "
                "or take the data elsewhere with “%(backup)s”."
            ),
            Trouble.DAMAGED: _(
                "Stop the server. Then run “%(repair)s” to keep all that can be read, "
                "or “%(restore)s” to go back to a backup."
            ),
            Trouble.FAILING: _(
                "Check that the disk that holds %(folder)s is connected and within its quota, "
                "and save the data with “%(backup)s”."
            ),
        }[self]
        commands = {"backup": "backup FILE", "repair": "repair", "restore": "restore FILE --replace"}
        typed = {name: command(words) for name, words in commands.items()}
        return f"{self.cause} {way_out % {'folder': settings.DATA_DIR, **typed}}"


_OF_SQLITE = {
    sqlite3.SQLITE_FULL: Trouble.FULL,
    sqlite3.SQLITE_READONLY: Trouble.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Trouble.READ_ONLY,
    sqlite3.SQLITE_CORRUPT: Trouble.DAMAGED,
    sqlite3.SQLITE_NOTADB: Trouble.DAMAGED,
    sqlite3.SQLITE_IOERR: Trouble.FAILING,
}
_OF_POSTGRESQL = {
    "53100": Trouble.FULL,
    "25006": Trouble.READ_ONLY,
    "XX001": Trouble.DAMAGED,
    "XX002": Trouble.DAMAGED,
    "58030": Trouble.FAILING,
}
_OF_FILES = {errno.ENOSPC: Trouble.FULL, errno.EDQUOT: Trouble.FULL, errno.EROFS: Trouble.READ_ONLY}
_last_noticed: dict[Trouble, float] = {}


def behind(error: BaseException) -> Trouble | None:
    """None if the error says nothing about the storage."""
    original = error.__cause__ or error
    if isinstance(original, OSError):
        return _OF_FILES.get(original.errno or 0)
    found = _OF_SQLITE.get(getattr(original, "sqlite_errorcode", 0) & 0xFF)
    # SQLite has other names for a full disk when it is a side file that can't be made.
    if found in (Trouble.FAILING, Trouble.READ_ONLY) and reserve.free_bytes() < reserve.FULL_BYTES:
        return Trouble.FULL
    return found or _OF_POSTGRESQL.get(getattr(original, "sqlstate", ""))


def noticed(error: BaseException) -> Trouble | None:
    """The same, for the server: it also says so in its log and its health check."""
    if found := behind(error):
        if not _is_recent(found):
            logger.error("%s", found.advice)
        _last_noticed[found] = time.monotonic()
        if found is Trouble.FULL:
            reserve.make_room_to_play()
    return found


def present() -> Trouble | None:
    if connection.vendor == "sqlite" and reserve.free_bytes() < reserve.FULL_BYTES:
        return Trouble.FULL
    return next(filter(_is_recent, Trouble), None)


def warning() -> str:
    """For the top of a teacher's pages. Blank if all is well."""
    if found := present():
        return found.advice
    if connection.vendor == "sqlite" and reserve.free_bytes() < reserve.LOW_BYTES:
        return _("The server's disk is nearly full. Free some space on it now, or soon nothing can be saved.")
    return ""


def _is_recent(trouble: Trouble) -> bool:
    """Damage to SQLite's file lasts until the server has been stopped for a repair."""
    if trouble not in _last_noticed:
        return False
    lasts = trouble is Trouble.DAMAGED and connection.vendor == "sqlite"
    return lasts or time.monotonic() - _last_noticed[trouble] < REMEMBERED_SECONDS
