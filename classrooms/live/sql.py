"""Plain SQL, for the few queries that every move, round or save runs. The ORM takes ten times as long to
write one as the database takes to answer it. Each must run on SQLite and on PostgreSQL."""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models

Model = TypeVar("Model", bound=models.Model)
Other = TypeVar("Other", bound=models.Model)


def run(statement: str, *values: object) -> list[Any]:
    """Its rows, as the database gives them: so ask only for numbers and text."""
    with connection.cursor() as cursor:
        cursor.execute(statement, [_adapted(value) for value in values])
        return cursor.fetchall() if cursor.description else []


def read(model: type[Model], rest: str, *values: object, defer: str = "") -> list[Model]:
    """`rest` is what follows the table's name."""
    columns = _columns(model, defer, connection.vendor)
    rows = run(f"SELECT {columns.listed} FROM {model._meta.db_table} {rest}", *values)
    return [columns.made(model, row) for row in rows]


def read_with(
    model: type[Model], other: type[Other], rest: str, *values: object
) -> list[tuple[Model, Other]]:
    """`rest` follows both tables' names, and says how they are joined."""
    own, theirs = (_columns(one, "", connection.vendor) for one in (model, other))
    tables, cut = f"{model._meta.db_table} JOIN {other._meta.db_table}", len(own.names)
    rows = run(f"SELECT {own.listed}, {theirs.listed} FROM {tables} {rest}", *values)
    return [(own.made(model, row[:cut]), theirs.made(other, row[cut:])) for row in rows]


def among(numbers: Collection[int]) -> str:
    """A list to follow `IN`."""
    return f"({', '.join(f'{number:d}' for number in numbers) or 'NULL'})"


class _Columns(NamedTuple):
    """What `raw()` would work out anew for each query."""

    listed: str
    names: list[str]
    converters: list[Any]

    def made(self, model: type[Model], row: Sequence[object]) -> Model:
        values = list(row)
        for place, convert, column in self.converters:
            values[place] = convert(values[place], column, connection)
        return model.from_db(DEFAULT_DB_ALIAS, self.names, values)


@cache
def _columns(model: type[models.Model], defer: str, _vendor: str) -> _Columns:
    fields = [field for field in model._meta.concrete_fields if field.name != defer]
    columns = [field.get_col(model._meta.db_table) for field in fields]
    converters = [
        (place, convert, column)
        for place, column in enumerate(columns)
        for convert in (*connection.ops.get_db_converters(column), *column.get_db_converters(connection))
    ]
    listed = ", ".join(f'{model._meta.db_table}."{field.column}"' for field in fields)
    return _Columns(listed, [field.attname for field in fields], converters)


def _adapted(value: object) -> Any:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
