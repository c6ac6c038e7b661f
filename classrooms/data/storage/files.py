"""SQLite's files, for commands that can't take for granted that the database opens."""

import os
import shutil
import sqlite3
import stat
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.db import connection
from django.utils import timezone

from classrooms.common import reserve, trouble
from classrooms.data.backup.copies import damaged_folder


class InUse(Exception):
    """Another process has the database open."""


def main_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def is_read_only() -> bool:
    """By trying, as Windows calls every folder writable."""
    if connection.vendor != "sqlite":
        return False
    trial = main_file().with_name(f"trial-{os.getpid()}")
    try:
        trial.touch()
        trial.unlink()
    except OSError as error:
        return isinstance(error, PermissionError) or trouble.behind(error) is trouble.Trouble.READ_ONLY
    return not all(os.access(path, os.W_OK) for path in _files())


def keep_private() -> None:
    """SQLite makes files that all may read, and the data folder may be one that all may enter."""
    if connection.vendor == "sqlite":
        for path in _files(("", "-wal", "-shm")):
            # A memory stick has no permissions to set.
            with suppress(OSError):
                if path.stat().st_mode & stat.S_IROTH:
                    path.chmod(0o600)


def is_on_a_full_disk() -> bool:
    return connection.vendor == "sqlite" and reserve.free_bytes() < reserve.FULL_BYTES


def is_damaged() -> bool:
    """Reads every page."""
    if connection.vendor != "sqlite" or not main_file().is_file():
        return False
    try:
        with closing(sqlite3.connect(main_file(), timeout=20)) as database:
            return bool(database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok")
    except sqlite3.DatabaseError as error:
        return trouble.behind(error) is trouble.Trouble.DAMAGED


@contextmanager
def working_copy(beside: Path) -> Iterator[Path]:
    """Of a database that this process has not opened. Raises InUse if it changes meanwhile."""
    with tempfile.TemporaryDirectory(dir=beside, prefix=".turtles-") as folder:
        before = _marks()
        for path in _files():
            shutil.copyfile(path, Path(folder, path.name))
        if _marks() != before:
            raise InUse
        yield Path(folder, main_file().name)


@contextmanager
def using(path: Path) -> Iterator[None]:
    """Points the site's connection at another file."""
    own = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = path
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = own


def set_aside() -> Path:
    """Moves the database away, and gives its new place."""
    connection.close()
    damaged_folder().mkdir(mode=0o700, exist_ok=True)
    place = damaged_folder() / f"{timezone.now():%Y-%m-%d-%H%M%S}-{main_file().name}"
    for path in _files(("", "-wal", "-shm")):
        # It expires by this date.
        os.utime(path.replace(f"{place}{path.name.removeprefix(main_file().name)}"))
    return place


def _files(endings: tuple[str, ...] = ("", "-wal")) -> list[Path]:
    return [path for ending in endings if (path := Path(f"{main_file()}{ending}")).is_file()]


def _marks() -> list[tuple[int, int]]:
    return [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, _files())]
