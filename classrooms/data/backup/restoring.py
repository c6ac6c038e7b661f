"""Restoring a backup, all or nothing.

It is first rebuilt in a scratch database, as its own release had it, and migrated there. So an old backup
opens in a new release, and a file that turns out to be wrong has touched nothing.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, IntegrityError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.executor import MigrationExecutor

from classrooms.data.backup import archive, tables
from classrooms.data.backup.archive import Unusable
from classrooms.models import Season
from classrooms.models.seasons import new_stamp

_SCRATCH = "restoring"


class Occupied(Exception):
    """The site has data, and nobody asked to replace it."""


@contextmanager
def rebuilt(path: Path) -> Iterator[tuple[archive.Heading, BaseDatabaseWrapper]]:
    """The backup as a database of this release. Raises Unusable."""
    heading = archive.verified(path)
    if not heading.migrations:
        raise Unusable("is damaged: it names no migration")
    expected = tables.after(heading.migrations)
    with _scratch() as scratch:
        tables.create(scratch, [(tables.APP, name) for name in heading.migrations])
        try:
            with transaction.atomic(scratch.alias):
                _load(scratch, expected, archive.contents(path))
        except (IntegrityError, ValidationError, LookupError, TypeError, ValueError, OverflowError) as error:
            raise Unusable("is damaged: its rows don't fit their tables, or each other") from error
        executor = MigrationExecutor(scratch)
        executor.migrate(executor.loader.graph.leaf_nodes(tables.APP))
        yield heading, scratch


def put_in_place(source: BaseDatabaseWrapper, replace: bool) -> None:
    """One transaction, so a running server sees the old data and then the new. Raises Occupied."""
    site, found = connections[DEFAULT_DB_ALIAS], tables.after(tables.applied(source))
    # Every change to a season begins with its row, so locking that table first lets each one finish.
    names = sorted(found, key=lambda name: name != Season._meta.db_table)
    with transaction.atomic(), site.cursor() as cursor:
        if site.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {', '.join(map(site.ops.quote_name, names))} IN EXCLUSIVE MODE")
        if not replace and tables.hold_data(found):
            raise Occupied
        # A session names its teacher by a number, which may now be someone else's.
        Session.objects.all().delete()
        for name in names:
            cursor.execute(f"DELETE FROM {site.ops.quote_name(name)}")
        for table in found.values():
            tables.fill(site, table, tables.columns(table), tables.rows(source, table))
        # A running server then builds on nothing that it remembers, which may be of another past.
        Season.objects.update(room_stamp=new_stamp())
        site.check_constraints()
        # Last, as PostgreSQL does not roll a sequence back.
        for statement in site.ops.sequence_reset_sql(no_style(), list(found.values())):
            cursor.execute(statement)


def _load(scratch: BaseDatabaseWrapper, expected: dict[str, tables.Table], lines: Iterator[Any]) -> None:
    missing, heads = dict(expected), []
    for are_heads, run in groupby(lines, lambda line: isinstance(line, dict)):
        if are_heads:
            heads = [(_checked(missing.pop(head["table"]), head), head["columns"]) for head in run]
        else:
            table, columns = heads[-1]
            tables.fill(scratch, table, columns, run)
    if missing:
        raise Unusable(f"is damaged: it lacks {min(missing)}")


def _checked(table: tables.Table, head: dict[str, Any]) -> tables.Table:
    if sorted(head["columns"]) != sorted(tables.columns(table)):
        raise Unusable(f"is damaged: the columns of {head['table']} are not those of its release")
    return table


@contextmanager
def _scratch() -> Iterator[BaseDatabaseWrapper]:
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as folder:
        own = {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": Path(folder) / "scratch.sqlite3",
            "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
        }
        scratch = SQLite({**connections[DEFAULT_DB_ALIAS].settings_dict, **own}, _SCRATCH)
        connections[_SCRATCH] = scratch
        try:
            yield scratch
        finally:
            scratch.close()
            del connections[_SCRATCH]
