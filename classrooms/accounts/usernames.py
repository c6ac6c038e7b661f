"""Usernames, compared in one way on both databases: SQLite folds the case of ASCII letters only."""

import unicodedata

from classrooms.models import Teacher


def folded(username: str) -> str:
    return unicodedata.normalize("NFKC", username).strip().casefold()


def teacher_named(username: str) -> Teacher | None:
    wanted = folded(username)
    same = (pk for pk, name in Teacher.objects.values_list("pk", "username") if folded(name) == wanted)
    return Teacher.objects.filter(pk=next(same, 0)).first()
