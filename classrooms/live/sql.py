"""Queries that every join, move, round or save runs. The ORM takes ten times as long to write one as the
database takes to answer it, so it writes each once. Plain SQL must run on SQLite and on PostgreSQL."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache, wraps
from inspect import signature
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

Model = TypeVar("Model", bound=models.Model)
Row = TypeVar("Row")
Related = Mapping[str, "Related"]
"""As `select_related` has them."""


def run(statement: str, *values: object) -> list[Any]:
    """Its rows, as the database gives them: so ask only for numbers and text."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, [_adapted(value) for value in values])
        return cursor.fetchall() if cursor.description else []


def prepared(query: Callable[..., "models.QuerySet[Any, Row]"]) -> Callable[..., list[Row]]:
    """For a function that only puts its arguments into filters. Call it with numbers and text, never None.

    It gives what the query set gives: models, with those that it names in `select_related`, or the tuples
    of `values_list`, which are as in `run`.
    """

    @cache
    def written(vendor: str) -> tuple[str, Sequence[object], Callable[[Any], Any] | None]:
        wanted = query(*map(_Slot, range(len(signature(query).parameters))))
        if wanted.query.values_select or wanted.query.annotation_select:
            return *wanted.query.sql_with_params(), None
        model, related = wanted.model, dict(wanted.query.select_related or {})  # type: ignore[arg-type]
        columns = wanted.values_list(*_paths(model, related))
        return *columns.query.sql_with_params(), lambda row: _made(model, related, iter(row), vendor)

    @wraps(query)
    def ask(*values: object) -> list[Row]:
        statement, given, made = written(connection.vendor)
        rows = run(statement, *(values[one.place] if isinstance(one, _Slot) else one for one in given))
        return list(map(made, rows)) if made else rows

    return ask


def read(
    model: type[Model], rest: str, *values: object, defer: str = "", known: Collection[Model] = ()
) -> list[Model]:
    """`rest` is what follows the table's name. One of `known` stands for a row that it still equals."""
    columns = _columns(model, defer, connection.vendor)
    rows = run(f"SELECT {columns.listed} FROM {model._meta.db_table} {rest}", *values)
    same = dict(zip(map(attrgetter(*columns.names), known), known, strict=True))
    return [(same and same.get(row)) or columns.made(model, row) for row in rows]


def among(numbers: Collection[int]) -> str:
    """A list to follow `IN`."""
    return f"({', '.join(f'{number:d}' for number in numbers) or 'NULL'})"


class _Slot(models.Expression):
    """Where one of a prepared query's values goes."""

    def __init__(self, place: int) -> None:
        super().__init__(models.Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


def _paths(model: Any, related: Related, before: str = "") -> Iterator[str]:
    yield from (before + field.attname for field in model._meta.concrete_fields)
    for name, further in related.items():
        yield from _paths(model._meta.get_field(name).related_model, further, f"{before}{name}__")


def _made(model: Any, related: Related, row: Iterator[object], vendor: str) -> Any:
    """From the columns that `_paths` names. None where a join found nothing."""
    columns = _columns(model, "", vendor)
    one = columns.made(model, list(islice(row, len(columns.names))))
    for name, further in related.items():
        field = model._meta.get_field(name)
        field.set_cached_value(one, _made(field.related_model, further, row, vendor))
    return None if one.pk is None else one


class _Columns(NamedTuple):
    """What `raw()` would work out anew for each query."""

    listed: str
    names: list[str]
    converters: list[Any]

    def made(self, model: type[Model], row: Sequence[object]) -> Model:
        values, database = list(row), connections[DEFAULT_DB_ALIAS]
        for place, convert, column in self.converters:
            values[place] = convert(values[place], column, database)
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
