"""Building a sound SQLite database from what can still be read of a damaged one."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from classrooms.data.backup import tables
from classrooms.data.storage import files
from classrooms.live.log import Kind
from classrooms.models import Classroom, Entry, Match, Season, Teacher

LONGEST_HOLE = 2**40
"""In row ids."""
_DJANGOS_OWN = ("django_", "auth_")


class Hopeless(Exception):
    """The text finishes a sentence about the database."""


@dataclass
class Losses:
    unreadable: set[str] = field(default_factory=set)
    """The tables that had a hole."""
    orphans: Counter[str] = field(default_factory=Counter)
    """Rows that went because what they belonged to was lost, by table."""
    seasons: list[str] = field(default_factory=list)
    """The codes of those that went because a part of them was lost."""
    adopted: list[str] = field(default_factory=list)
    """The names of classes that had lost their teachers, and are now an administrator's."""


def rebuild(damaged: Path, sound: Path) -> Losses:
    """`damaged` is changed, so give it a copy. Raises Hopeless."""
    _pad(damaged)
    losses = Losses()
    with closing(sqlite3.connect(damaged)) as old, files.using(sound):
        # This makes SQLite put up with entries in its list of tables that it can't read.
        old.execute("PRAGMA writable_schema=ON")
        tables.create(connection, _migrations(old))
        with closing(sqlite3.connect(sound)) as new, new:
            for table in connection.introspection.table_names():
                if not table.startswith(_DJANGOS_OWN):
                    _copy(old, new, table, losses)
            _drop_orphans(new, losses)
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
        _drop_broken_seasons(losses)
        _find_teachers(losses)
    return losses


def _pad(path: Path) -> None:
    """SQLite reads nothing of a file that is shorter than its header says."""
    with path.open("r+b") as file:
        header = file.read(32)
        if not header.startswith(b"SQLite format 3\0"):
            raise Hopeless("has lost its first page")
        size = int.from_bytes(header[16:18])
        file.truncate(
            max(path.stat().st_size, int.from_bytes(header[28:32]) * (65536 if size == 1 else size))
        )


def _migrations(old: sqlite3.Connection) -> list[tuple[str, str]]:
    """The last that the damaged database had, so that its rows fit. If that is lost too, the newest."""
    graph = MigrationExecutor(connection).loader.graph
    try:
        (name,) = old.execute("SELECT MAX(name) FROM django_migrations WHERE app = 'classrooms'").fetchone()
    except sqlite3.DatabaseError:
        name = None
    if name and ("classrooms", name) not in graph.nodes:
        raise Hopeless(f"is from a newer release (migration {name})")
    return [("classrooms", name)] if name else graph.leaf_nodes("classrooms")


def _copy(old: sqlite3.Connection, new: sqlite3.Connection, table: str, losses: Losses) -> None:
    names = [name for (name,) in new.execute("SELECT name FROM pragma_table_info(?)", [table])]
    columns = ", ".join(f"`{name}`" for name in names)
    new.execute(f"DELETE FROM {table}")
    for row in _readable(old, table, columns, losses):
        try:
            new.execute(f"INSERT INTO {table} ({columns}) VALUES ({', '.join('?' * len(names))})", row)
        except sqlite3.IntegrityError:
            losses.unreadable.add(table)


def _readable(old: sqlite3.Connection, table: str, columns: str, losses: Losses) -> Iterator[tuple[Any, ...]]:
    """One row at a time. Past a hole it feels its way on, in steps that grow once the hole is large."""
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    at = misses = 0
    while at < LONGEST_HOLE:
        try:
            row = old.execute(query, [at]).fetchone()
        except sqlite3.DatabaseError:
            losses.unreadable.add(table)
            misses += 1
            at += 1 + misses // 1000 * (at // 1000 + 1)
            continue
        if row is None:
            return
        at, misses = max(at, row[0]) + 1, 0
        yield row[1:]


def _drop_orphans(new: sqlite3.Connection, losses: Losses) -> None:
    """A link that may be empty is emptied, unless that would make a class's season a practice game."""
    while broken := new.execute("PRAGMA foreign_key_check").fetchall():
        for table, rowid, parent, number in broken:
            column, required = new.execute(
                'SELECT name, "notnull" FROM pragma_foreign_key_list(?1) JOIN pragma_table_info(?1)'
                ' ON name = "from" WHERE id = ?2',
                [table, number],
            ).fetchone()
            if required or parent == "classrooms_classroom" or table == "classrooms_link":
                losses.orphans[table] += new.execute(f"DELETE FROM {table} WHERE rowid = ?", [rowid]).rowcount
            else:
                new.execute(f'UPDATE {table} SET "{column}" = NULL WHERE rowid = ?', [rowid])


@transaction.atomic
def _drop_broken_seasons(losses: Losses) -> None:
    may_lack_seats = {"classrooms_match", "classrooms_seat"} & {*losses.unreadable, *losses.orphans}
    for season in list(Season.objects.only("code", "assignment")):
        lacks_seats = may_lack_seats and season.players.filter(seats=None, keeper=None).exists()
        if lacks_seats or not (season.worlds.exists() and all(map(_is_whole, season.matches.all()))):
            losses.seasons.append(season.code)
            season.delete()


def _find_teachers(losses: Losses) -> None:
    """Students' data must stay with someone who can export or delete it."""
    stranded = list(Classroom.objects.filter(teachers=None, deleted=False))
    if head := Teacher.objects.order_by("sample", "-administrator", "pk").first():
        head.classrooms.add(*stranded)
        losses.adopted = [classroom.name for classroom in stranded]
    elif stranded or Teacher._meta.db_table in losses.unreadable:
        raise Hopeless("has lost its teachers' accounts")


def _is_whole(match: Match) -> bool:
    entries = Entry.objects.filter(match=match)
    seated: set[int] = set()
    for kind, data in entries.filter(kind__in=(Kind.JOIN, Kind.LEAVE)).values_list("kind", "data"):
        (seated.add if kind == Kind.JOIN else seated.discard)(data["seat"])
    return (
        entries.count() == match.entry_count
        and seated <= set(match.seats.values_list("number", flat=True))
        and hasattr(match, "snapshot")
        and hasattr(match, "result") == match.is_over
    )
