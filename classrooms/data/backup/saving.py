"""Writing a backup: every table as it stood at one moment, while play goes on."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.utils import timezone

from classrooms.data.backup import archive, tables


def save(path: Path) -> None:
    """The file appears whole or not at all, and only its owner may read it."""
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=".turtles-", suffix=".unfinished")
    try:
        with open(handle, "wb") as file, _one_moment():
            migrations = tables.applied(connections[DEFAULT_DB_ALIAS])
            heading = archive.Heading(made_at=timezone.now(), migrations=migrations)
            archive.write(file, heading, _lines(tables.after(migrations)))
            file.flush()
            os.fsync(file.fileno())
        archive.verified(Path(partial))
        os.replace(partial, path)
        _sync_folder(path.parent)
    finally:
        Path(partial).unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """So that the new name outlasts a power cut. Windows, and some network drives, have no way to ask."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _lines(found: dict[str, tables.Table]) -> Iterator[object]:
    for name, table in sorted(found.items()):
        yield {"table": name, "columns": tables.columns(table)}
        yield from tables.rows(connections[DEFAULT_DB_ALIAS], table)


@contextmanager
def _one_moment() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    # The site's own transactions begin by taking SQLite's write lock, which would hold up every move.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.connection.rollback()
