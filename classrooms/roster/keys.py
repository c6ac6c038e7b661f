"""Keys, which resume work on any device without the teacher.

A student's own key comes only from their teacher, and opens all that is under their name. A screen shows
the player's key, which opens only what was played with it. So whoever types a classmate's name learns
nothing of hers.
"""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from classrooms.common import codes
from classrooms.live import people
from classrooms.live.writing import writing
from classrooms.models import Device, Player, Season, Student


class Holder(NamedTuple):
    student: Student
    key: str
    """A player's key, which their next players share. Blank for the student's own."""


def holder_of(season: Season, typed: str) -> Holder | None:
    played = Player.objects.filter(season__classroom__seasons=season)
    here = Q(classroom=season.classroom_id) | Q(pk__in=played.values("student"))
    return holder_among(Student.objects.filter(here), typed)


def holder_among(known: QuerySet[Student], typed: str) -> Holder | None:
    key = codes.normalised(typed)
    if student := next((one for one in known if key in all_of(one)), None):
        return Holder(student, "")
    student = known.filter(players__key=key).first()
    return Holder(student, key) if student else None


def opens(typed: str, player: Player) -> bool:
    return codes.normalised(typed) in (player.key, *(all_of(player.student) if player.student else ()))


def all_of(student: Student) -> list[str]:
    return [student.key, *student.spare_keys]


# The rest are for a caller that holds the class.


def inherit(student: Student, keys: Iterable[str]) -> None:
    student.spare_keys = [*student.spare_keys, *keys]
    student.save(update_fields=["spare_keys"])


def replace_own(student: Student) -> None:
    Student.objects.filter(pk=student.pk).update(key=codes.new_key(), spare_keys=[])
    student.merges.update(keys=[])
    Device.objects.filter(player__student=student).update(knows_key=False)


def replace_all(student: Student) -> None:
    """Whoever came in with an old key is signed off, or their screen would show them a new one."""
    replace_own(student)
    for player in student.players.all():
        if player.devices.filter(browser=player.browser, by_key=True).exists():
            sign_off(player)
    renew(student.players.all())


def renew(players: QuerySet[Player]) -> None:
    """Each gets its own, since two players under one name may be two children."""
    for pk in list(players.values_list("pk", flat=True)):
        Player.objects.filter(pk=pk).update(key=codes.new_key())


def sign_off(player: Player) -> None:
    if player.browser:
        with writing(player.season_id) as write:
            people.go_on_without(
                write, people.release(write, player.browser, Player.objects.filter(pk=player.pk))
            )
