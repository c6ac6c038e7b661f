"""On its own, as PostgreSQL changes no table in the transaction that has filled it."""

from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("classrooms", model).objects.using(schema_editor.connection.alias)

    for pk in list(rows("Season").order_by("pk").values_list("pk", flat=True)):
        season, toggles = (
            rows("Season").get(pk=pk),
            list(rows("EventToggle").filter(season=pk).order_by("pk")),
        )
        events = {"events": [toggle.event for toggle in toggles if toggle.on]} if toggles else {}
        world = rows("World").create(season=season, settings={**season.settings, **events}, plan=season.plan)
        rows("Match").filter(season=season).update(world=world)


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0009_worlds")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
