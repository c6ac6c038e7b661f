"""A season, and a teacher's kept version, held only how they differed from a built-in lesson. Now each is whole."""

from typing import Any

from django.db import migrations, models

from classrooms.migrations._released_lessons import RELEASED


def document(version: dict[str, Any]) -> dict[str, Any]:
    key, level = version["key"], version.get("level", "younger")
    if key not in RELEASED:
        raise LookupError(f"the lesson {key!r} is in no release: add it to migrations/_released_lessons.py")
    steps = []
    for step in RELEASED[key]["steps"]:
        usual = step.get("for_older", step["prompt"]) if level == "older" else step["prompt"]
        prompt = version.get("wording", {}).get(step["id"]) or usual
        changes = {"prompt": prompt, "for_younger": step["prompt"]} if prompt != step["prompt"] else {}
        skipped = {"skipped": True} if step["id"] in version.get("skipped", []) else {}
        steps.append({**step, **changes, **skipped})
    return {"format": 1, "key": key, "level": level, "game": "home_range", **RELEASED[key], "steps": steps}


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("classrooms", model).objects.using(schema_editor.connection.alias)

    for pk, version in list(rows("LessonVersion").values_list("pk", "version")):
        rows("LessonVersion").filter(pk=pk).update(version=document(version))
    for pk, version, step in list(rows("Season").values_list("pk", "lesson", "step")):
        if not version:
            continue
        lesson = document(version)
        # A demo may have adjusted them.
        worlds = rows("World").filter(season=pk).order_by("leg", "pk")
        lesson["settings"] = worlds.values_list("settings", flat=True)[0]
        in_class = rows("Answer").filter(player__season=pk, player__seats__match__solo=False)
        reached = {step, *in_class.values_list("prompt", flat=True)}
        furthest = [one["id"] for one in lesson["steps"] if one["id"] in reached]
        rows("Season").filter(pk=pk).update(lesson=lesson, furthest_step=furthest[-1] if furthest else "")


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0015_settings_only_in_worlds")]

    operations = [
        migrations.AddField(
            model_name="season", name="furthest_step", field=models.CharField(blank=True, max_length=30)
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
