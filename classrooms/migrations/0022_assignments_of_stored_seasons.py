"""Seasons that one form made for several classes become one assignment. Each other gets its own."""

import json
from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.db import migrations

AT_ONCE = timedelta(seconds=30)
"""One form made its seasons a moment apart. A landscape word alone may be the same by chance."""


def forwards(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("classrooms", model).objects.using(schema_editor.connection.alias)

    teachers = defaultdict(set)
    for room, teacher in rows("Classroom").exclude(teachers=None).values_list("pk", "teachers"):
        teachers[room].add(teacher)
    settings = dict(rows("World").order_by("-leg", "-pk").values_list("season", "settings"))
    alike: dict[str, list[list[Any]]] = defaultdict(list)

    def belongs(season: Any, group: list[Any]) -> bool:
        return bool(
            abs(season.created_at - group[-1].created_at) <= AT_ONCE
            and all(season.classroom_id != one.classroom_id for one in group)
            and teachers[season.classroom_id].intersection(*(teachers[one.classroom_id] for one in group))
        )

    for season in rows("Season").exclude(classroom=None).order_by("pk"):
        # A lesson gave each class a deck of its own.
        played = [season.lesson.get("key")] if season.lesson else season.play_seed
        same = [season.game, season.seed, played, season.parent_id, season.sequence, settings.get(season.pk)]
        groups = alike[json.dumps(same, sort_keys=True)]
        if group := next((group for group in reversed(groups) if belongs(season, group)), None):
            group.append(season)
        else:
            groups.append([season])
    for groups in alike.values():
        for group in groups:
            rows("Season").filter(pk__in=[one.pk for one in group]).update(
                assignment=rows("Assignment").create()
            )


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0021_assignments")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
