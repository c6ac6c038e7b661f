"""Bringing the database up to date: one process at a time, and never without a copy of SQLite's file."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from classrooms.common import reserve, trouble
from classrooms.common.trouble import Trouble
from classrooms.data.backup import tables
from classrooms.data.backup.copies import copies_folder
from classrooms.data.storage import files

KEPT_COPIES = 3
_ADVISORY_LOCK = int.from_bytes(b"turtles")


def migrate() -> None:
    with exclusively():
        executor = MigrationExecutor(connection)
        loader = executor.loader
        replaced = {key for migration in loader.replacements.values() for key in migration.replaces}
        unknown = loader.applied_migrations.keys() - loader.disk_migrations.keys() - replaced
        pending = executor.migration_plan(loader.graph.leaf_nodes())
        files.keep_private()
        if connection.vendor == "sqlite" and not loader.applied_migrations:
            tables.create(connection, loader.graph.leaf_nodes())
            return
    if newer := sorted(name for app, name in unknown if app == "classrooms"):
        raise CommandError(f"the database is from a newer release (migration {newer[-1]}); install that one")
    if pending:
        # It takes the lock for itself and plans again, as another process may have got there first.
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def exclusively() -> Iterator[None]:
    """Keeps other migrations, backups and restores out. The site's own work goes on. Never nest it."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
        return
    path = Path(f"{connection.settings_dict['NAME']}.lock")
    try:
        file = path.open("ab")
    except OSError as error:
        found = Trouble.READ_ONLY if isinstance(error, PermissionError) else trouble.behind(error)
        raise CommandError(
            found.advice if found else f"the database can't be used: {path.parent}: {error.strerror}"
        ) from error
    with file:
        locks.lock(file, locks.LOCK_EX)
        yield


def check_usable() -> None:
    """Before a server starts, so that the trouble does not wait for a lesson."""
    if files.is_on_a_full_disk():
        reserve.make_room_to_play()
    if files.is_read_only():
        raise CommandError(Trouble.READ_ONLY.advice)
    if files.is_damaged():
        raise CommandError(Trouble.DAMAGED.advice)


def being_served() -> AbstractContextManager[None]:
    return _serving(locks.LOCK_SH)


def not_served() -> AbstractContextManager[None]:
    """A server would go on writing to a file that has been moved away from under it."""
    return _serving(locks.LOCK_EX)


@contextmanager
def _serving(kind: int) -> Iterator[None]:
    if connection.vendor != "sqlite":
        yield
        return
    with Path(f"{files.main_file()}.served").open("a+b") as file:
        if not locks.lock(file, kind | locks.LOCK_NB):
            raise CommandError(
                "the server and a repair can't run together; stop the server, or let the repair end"
            )
        yield


def take_copy() -> Path | None:
    """None if there is nothing to lose yet, or the database is PostgreSQL."""
    if connection.vendor != "sqlite" or not (applied := MigrationRecorder(connection).applied_migrations()):
        return None
    state = max((name for app, name in applied if app == "classrooms"), default="none")
    path = copies_folder() / f"{timezone.now():%Y-%m-%d-%H%M%S}-at-{state}.sqlite3"
    partial = path.with_name("unfinished")
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        # SQLite's own copying includes what is still in the write-ahead log, which copying the file misses.
        with closing(sqlite3.connect(partial)) as copy:
            connection.connection.backup(copy)
        partial.replace(path)
    except (OSError, sqlite3.Error) as error:
        if partial.is_file():
            partial.unlink()
        raise CommandError(f"nothing was migrated, as no copy fits in {path.parent}: {error}") from error
    # A migration that fails at every start must not fill the disk. Each failure rolls back to this state.
    for earlier in set(path.parent.glob(f"*-at-{state}.sqlite3")) - {path}:
        earlier.unlink()
    return path


def drop_old_copies() -> None:
    for path in sorted(copies_folder().glob("*-at-*.sqlite3"))[:-KEPT_COPIES]:
        path.unlink()
