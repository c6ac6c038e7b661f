"""All that the database holds, read without the backup's own code."""

from functools import cache

from django.apps import apps
from django.db import connection


@cache
def our_models():
    found = apps.get_models(include_auto_created=True)
    return [model for model in found if not model._meta.app_config.name.startswith("django.contrib.")]


def data():
    """Without the stamp that only tells a running server what it may remember."""
    found = everything()
    for season in found["classrooms_season"]:
        del season["room_stamp"]
    return found


def everything(*left_out):
    return rows_of([model for model in our_models() if model not in left_out])


def rows_of(models):
    """By table. Most are empty, which one query can tell of them all."""
    tables = [model._meta.db_table for model in models]
    if not tables:
        return {}
    with connection.cursor() as cursor:
        cursor.execute("SELECT " + ", ".join(f'EXISTS (SELECT 1 FROM "{table}")' for table in tables))
        filled = cursor.fetchone()
    return {
        table: list(model._base_manager.order_by("pk").values()) if has_rows else []
        for table, model, has_rows in zip(tables, models, filled, strict=True)
    }
