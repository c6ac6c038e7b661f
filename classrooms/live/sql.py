"""Plain SQL, for the few queries that every move, round or save runs. The ORM takes ten times as long to
write one as the database takes to answer it. Each must run on SQLite and on PostgreSQL."""

from collections.abc import Collection
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models

Model = TypeVar("Model", bound=models.Model)


def run(statement: str, *values: object) -> list[Any]:
    """Its rows, as the database gives them: so ask only for numbers and text."""
    with connection.cursor() as cursor:
        cursor.execute(statement, [_adapted(value) for value in values])
        return cursor.fetchall() if cursor.description else []


def read(model: type[Model], rest: str, *values: object, defer: str = "") -> list[Model]:
    """`rest` is what follows the table's name."""
    select, names, converters = _columns(model, defer, connection.vendor)
    found = []
    for row in map(list, run(f"{select} {rest}", *values)):
        for place, convert, column in converters:
            row[place] = convert(row[place], column, connection)
        found.append(model.from_db(DEFAULT_DB_ALIAS, names, row))
    return found


def among(numbers: Collection[int]) -> str:
    """A list to follow `IN`."""
    return f"({', '.join(f'{number:d}' for number in numbers) or 'NULL'})"


@cache
def _columns(model: type[models.Model], defer: str, _vendor: str) -> tuple[str, list[str], list[Any]]:
    """What `raw()` would work out anew for each query."""
    fields = [field for field in model._meta.concrete_fields if field.name != defer]
    columns = [field.get_col(model._meta.db_table) for field in fields]
    converters = [
        (place, convert, column)
        for place, column in enumerate(columns)
        for convert in (*connection.ops.get_db_converters(column), *column.get_db_converters(connection))
    ]
    listed = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {listed} FROM {model._meta.db_table}", [field.attname for field in fields], converters


def _adapted(value: object) -> Any:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
