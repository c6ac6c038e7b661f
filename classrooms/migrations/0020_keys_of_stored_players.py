"""Stores the key that each player's screen showed for one season, as students have written those down."""

import hmac
import re
import unicodedata
from typing import Any

from django.db import migrations

from classrooms.migrations import _defaults


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", re.sub(r" \(\d+\)$", "", name).casefold())
    return re.findall(r"\w+", "".join(letter for letter in letters if not unicodedata.combining(letter)))


def _is_theirs(typed: str, names: list[str]) -> bool:
    own = [word for name in names for word in _words(name)]
    return not _words(typed) or any(word in "".join(own) for word in _words(typed))


def forwards(apps: Any, _editor: Any) -> None:
    Player, Device = (apps.get_model("classrooms", name) for name in ("Player", "Device"))
    Device.objects.filter(started=False, by_key=False).update(approved=True)
    players = list(Player.objects.select_related("student").prefetch_related("student__merges"))
    for player in players:
        player.key = _defaults.new_key()
        if student := player.student:
            drawn = hmac.digest(student.key.encode(), str(player.pk).encode(), "sha256")[
                : _defaults.KEY_LENGTH
            ]
            player.key = "".join(_defaults.ALPHABET[byte % len(_defaults.ALPHABET)] for byte in drawn)
            # A name that has nothing of theirs may be that of a classmate who has been deleted.
            if not _is_theirs(player.name, [student.name, *(one.name for one in student.merges.all())]):
                player.name = student.name
    Player.objects.bulk_update(players, ["key", "name"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0019_claims_to_names")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
