"""Gives stored students a key each, and stored players their device and only names of their own."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from classrooms import codes
from classrooms.roster.matching import could_be, means


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("classrooms", model).objects.using(schema_editor.connection.alias)

    students, classmates = {student.pk: student for student in rows("Student")}, defaultdict(list)
    for student in students.values():
        student.key = codes.new_key()
        classmates[student.classroom_id].append(student.name)
    rows("Student").bulk_update(students.values(), ["key"], batch_size=200)

    first_browsers: dict[int, str] = {}
    devices = []
    for player in rows("Player").filter(season__classroom__isnull=False).order_by("pk"):
        owner = students.get(player.student_id)
        if player.browser:
            trusted = (
                bool(owner) and first_browsers.setdefault(player.student_id, player.browser) == player.browser
            )
            devices.append(
                rows("Device").model(player=player, browser=player.browser, started=True, trusted=trusted)
            )
        # A split used to leave the classmate's name on the season.
        if owner and not could_be(player.name, owner.name):
            others = (name for name in classmates[owner.classroom_id] if name != owner.name)
            if any(means(player.name, name) for name in others):
                rows("Player").filter(pk=player.pk).update(name=owner.name)
    rows("Device").bulk_create(devices, batch_size=100)
    rows("Seat").filter(player__browser="").update(abandoned=True)


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0006_keys_and_devices")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
