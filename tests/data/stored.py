"""All that the database holds, read without the backup's own code."""

from django.apps import apps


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
    return {
        model._meta.db_table: list(model._base_manager.order_by("pk").values())
        for model in our_models()
        if model not in left_out
    }
