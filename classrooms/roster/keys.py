"""A student's key, which resumes their work on any device without the teacher.

Anyone can type a classmate's name. So a screen shows the key itself only on a trusted device, and on any
other a key that is made from it and opens that one season.
"""

import hmac
from collections.abc import Iterable
from typing import NamedTuple

from classrooms import codes
from classrooms.models import Device, Player, Season, Student


class Holder(NamedTuple):
    student: Student
    player: Player | None
    """None if they have not joined this season."""
    trusted: bool


def for_one_season(key: str, player: Player) -> str:
    drawn = hmac.digest(key.encode(), str(player.pk).encode(), "sha256")
    return "".join(codes.ALPHABET[byte % len(codes.ALPHABET)] for byte in drawn[: codes.KEY_LENGTH])


def holder_of(season: Season, typed: str) -> Holder | None:
    key = codes.normalised(typed)
    players = list(season.players.order_by("removed", "pk"))
    for student in Student.objects.filter(classroom=season.classroom_id):
        own = [player for player in players if player.student_id == student.pk]
        if key in all_of(student):
            return Holder(student, next(iter(own), None), True)
        for player in own:
            if key in (for_one_season(one, player) for one in all_of(student)):
                return Holder(student, player, False)
    return None


def all_of(student: Student) -> list[str]:
    return [student.key, *student.spare_keys]


def inherit(student: Student, keys: Iterable[str]) -> None:
    """For a caller that holds the class."""
    student.spare_keys = [*student.spare_keys, *keys]
    student.save(update_fields=["spare_keys"])


def replace(student: Student) -> None:
    """For a caller that holds the class. Whoever had the old key must not be shown the new one."""
    Student.objects.filter(pk=student.pk).update(key=codes.new_key(), spare_keys=[])
    student.merges.update(keys=[])
    Device.objects.filter(player__student=student).update(trusted=False)
