"""Moving SQLite's write-ahead log into its file, in the one way that is safe in every version of SQLite.

Up to 3.51.2, a checkpoint can lose a commit that resets the log while the checkpoint is starting
(sqlite.org/wal.html, "The WAL-Reset Bug"). A commit resets only a log that an earlier checkpoint has moved in
full. So SQLite's automatic checkpoints are off, and ours take turns, across processes, and each first adds a
page to the log. Nothing but that checkpoint can move the page, so nothing can reset the log under it.

The checkpoint that SQLite makes as the last connection closes has the file to itself.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from django.core.files import locks
from django.db import connection

from classrooms.data.storage import files

DUE_PAGES = 1000
"""As for SQLite's automatic checkpoints."""
PATIENCE_MILLISECONDS = 25
"""For readers, a backup included. Writers wait meanwhile."""
_HEADER_BYTES, _FRAME_BYTES = 32, 24
"""Before the log's first page, and before each: sqlite.org/fileformat.html, "WAL File Format"."""


def is_due() -> bool:
    """After a reset the log's file is written over, and only the pages in use have its header's salts.

    Its size would be simpler to ask, but a file that has to grow again makes each commit slower.
    """
    if connection.vendor != "sqlite":
        return False
    try:
        # SQLite keeps its locks on the other two files, so closing this one drops none.
        with _beside("-wal").open("rb", buffering=0) as log:
            header = log.read(_HEADER_BYTES)
            log.seek(_HEADER_BYTES + DUE_PAGES * (_FRAME_BYTES + int.from_bytes(header[8:12])))
            frame = log.read(_FRAME_BYTES)
    except FileNotFoundError:
        return False
    return bool(frame) and frame[8:16] == header[16:24]


def checkpoint(
    mode: Literal["RESTART", "TRUNCATE"] = "RESTART", milliseconds: int = PATIENCE_MILLISECONDS
) -> bool:
    """False if it has to be tried again. Never inside a transaction."""
    with _beside(".checkpoint").open("ab") as turn:
        if not locks.lock(turn, locks.LOCK_EX | locks.LOCK_NB):
            return False
        try:
            with connection.cursor() as cursor:
                # SQLite logs the file's first page even though this changes nothing.
                cursor.execute("PRAGMA user_version=0")
                with patience(milliseconds):
                    busy, _frames, _moved = cursor.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
            return not busy
        finally:
            # Windows takes its time over the locks of a file that is merely closed.
            locks.unlock(turn)


@contextmanager
def patience(milliseconds: int) -> Iterator[None]:
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        # Its answer is read, as VACUUM refuses to run beside an unfinished statement.
        cursor.execute(f"PRAGMA busy_timeout={milliseconds}").fetchall()
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout={int(usual)}")


def _beside(ending: str) -> Path:
    """SQLite follows links too, so processes that name the file differently still meet here."""
    return Path(f"{files.main_file().resolve()}{ending}")
