"""A small export was stored whole and a large one in parts, and never both."""

from typing import Any

from django.db import migrations


def move(apps: Any, schema_editor: Any) -> None:
    exports = apps.get_model("classrooms", "TermExport").objects.using(schema_editor.connection.alias)
    for export in exports.order_by("pk").iterator(10):
        if export.archive:
            export.parts.create(content=export.archive)


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0016_lessons_as_documents")]

    operations = [migrations.RunPython(move), migrations.RemoveField(model_name="termexport", name="archive")]
