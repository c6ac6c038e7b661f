"""Reading and filling tables. The models come from the migrations, so a new one is covered by itself."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from classrooms.data.backup.archive import Unusable

APP = "classrooms"
"""Django's own apps hold only sessions, which would let a file's finder sign in, and what they can remake."""
BATCH = 200
_NOT_DATA = ("classrooms_link", "classrooms_passwordattempt")
"""A site has these as soon as it has been started, and someone has tried to sign in."""

Table = type[models.Model]


def applied(database: BaseDatabaseWrapper) -> list[str]:
    return sorted(name for app, name in MigrationLoader(database).applied_migrations if app == APP)


def create(database: BaseDatabaseWrapper, keys: list[tuple[str, str]]) -> None:
    """Empty, as these migrations left them, all or none. Running each of them in turn would take seconds."""
    graph, recorder = MigrationLoader(None).graph, MigrationRecorder(database)
    recorder.ensure_schema()
    with database.schema_editor() as editor:
        for table in graph.make_state(keys).apps.get_models():
            if table._meta.can_migrate(database):
                editor.create_model(table)
        for app, name in sorted({earlier for key in keys for earlier in graph.forwards_plan(key)}):
            recorder.record_applied(app, name)


def after(migrations: list[str]) -> dict[str, Table]:
    """The tables as these migrations left them, by name."""
    loader = MigrationLoader(None)
    if unknown := [name for name in migrations if (APP, name) not in loader.graph.nodes]:
        raise Unusable(f"is from a newer release (migration {unknown[-1][:60]!r}); install that one")
    state = loader.graph.make_state([(APP, name) for name in migrations])
    found = state.apps.get_models(include_auto_created=True)
    return {table._meta.db_table: table for table in found if table._meta.app_label == APP}


def hold_data(found: dict[str, Table]) -> bool:
    return any(table._base_manager.exists() for name, table in found.items() if name not in _NOT_DATA)


def columns(table: Table) -> list[str]:
    return [field.attname for field in table._meta.concrete_fields]


def rows(database: BaseDatabaseWrapper, table: Table) -> Iterator[tuple[Any, ...]]:
    return (
        table._base_manager.using(database.alias).order_by("pk").values_list(*columns(table)).iterator(BATCH)
    )


def fill(database: BaseDatabaseWrapper, table: Table, names: list[str], given: Iterable[Any]) -> None:
    """By plain inserts, as saving a model would stamp it with today's date."""
    by_name = {field.attname: field for field in table._meta.concrete_fields}
    fields, quoted = [by_name[name] for name in names], database.ops.quote_name
    statement = (
        f"INSERT INTO {quoted(table._meta.db_table)} ({', '.join(quoted(str(f.column)) for f in fields)}) "
        f"VALUES ({', '.join(['%s'] * len(fields))})"
    )
    prepared = ([_stored(database, *pair) for pair in zip(fields, row, strict=True)] for row in given)
    with database.cursor() as cursor:
        while batch := list(islice(prepared, BATCH)):
            cursor.executemany(statement, batch)


def _stored(database: BaseDatabaseWrapper, field: "models.Field[Any, Any]", value: Any) -> Any:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        return database.ops.adapt_json_value(None, None)
    return field.get_db_prep_save(field.to_python(value), database)
