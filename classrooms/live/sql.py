"""Plain SQL, for the few queries that every move or round runs. The ORM takes ten times as long to write one
as the database takes to answer it. Each must run on SQLite and on PostgreSQL."""

from collections.abc import Collection
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models

Model = TypeVar("Model", bound=models.Model)


def run(statement: str, *values: object) -> list[Any]:
    """Its rows, as the database gives them: so ask only for numbers and text."""
    with connection.cursor() as cursor:
        cursor.execute(statement, [_adapted(value) for value in values])
        return cursor.fetchall() if cursor.description else []


def read(model: type[Model], rest: str, *values: object, defer: str = "") -> list[Model]:
    """`rest` is what follows the table's name."""
    return list(model._default_manager.raw(f"{_select(model, defer)} {rest}", values))


def among(numbers: Collection[int]) -> str:
    """A list to follow `IN`."""
    return f"({', '.join(f'{number:d}' for number in numbers) or 'NULL'})"


@cache
def _select(model: type[models.Model], defer: str) -> str:
    columns = (f'"{field.column}"' for field in model._meta.concrete_fields if field.name != defer)
    return f"SELECT {', '.join(columns)} FROM {model._meta.db_table}"


def _adapted(value: object) -> Any:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
