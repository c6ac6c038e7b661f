"""Gives stored students a key each, and stored players their device and only names of their own."""

import re
import unicodedata
from collections import defaultdict
from typing import Any

from django.db import migrations

from classrooms.migrations import _defaults

# Names are matched as they were at this release, so that an old backup always restores alike.
_NUMBER = re.compile(r" \(\d+\)$")
_STEM_LENGTH = 53
_PLAIN = str.maketrans(
    {**dict.fromkeys("'’‘ʼ`´", ""), "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
)
_GAPS = re.compile(r"[\s,.\-‐–]+")


def _words(name: str) -> list[str]:
    stem = _NUMBER.sub("", name)[:_STEM_LENGTH].replace("´", "")
    letters = unicodedata.normalize("NFKD", _NUMBER.sub("", stem).casefold())
    plain = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f").translate(_PLAIN)
    return list(filter(None, _GAPS.split(plain))) or [name]


def _same(one: list[str], other: list[str]) -> bool:
    return bool({"".join(one), " ".join(sorted(one))} & {"".join(other), " ".join(sorted(other))})


def _shortens(short: list[str], longer: list[str]) -> bool:
    rest = iter(longer[1:])
    return short[0] == longer[0] and all(any(word in (each, each[0]) for each in rest) for word in short[1:])


def means(typed: str, name: str) -> bool:
    one, other = _words(typed), _words(name)
    return _same(one, other) or _shortens(one, other) or _shortens(other, one)


def could_be(typed: str, name: str) -> bool:
    short, whole = _words(typed), _words(name)
    begins_it = len(short) == 1 and whole[0].startswith(short[0])
    return begins_it or _shortens(short, whole) or _same(short, whole)


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("classrooms", model).objects.using(schema_editor.connection.alias)

    students, classmates = {student.pk: student for student in rows("Student")}, defaultdict(list)
    for student in students.values():
        student.key = _defaults.new_key()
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
