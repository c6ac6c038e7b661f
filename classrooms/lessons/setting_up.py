"""A season for a lesson, and the version of it that a teacher keeps."""

from django.utils.translation import gettext

from classrooms import seasons
from classrooms.catalogue import HOME_RANGE
from classrooms.lessons.unit import Version
from classrooms.models import Classroom, Season, Teacher
from games.home_range.settings import Settings


def create(
    classroom: Classroom, version: Version, seed: str, timed: bool = True, rules: Settings | None = None
) -> Season:
    """Each class has a deck of its own, so that an absentee need not wait for the other classes."""
    lesson = version.lesson
    return seasons.create(
        classroom,
        HOME_RANGE,
        (rules or lesson.settings).to_json(),
        seed,
        seasons.secret_seed(),
        title=gettext(lesson.title),
        sequence=lesson.sequence,
        lesson=version.to_json(),
        place_seconds=lesson.place_seconds * timed,
        call_seconds=lesson.call_seconds * timed,
    )


def kept(teacher: Teacher, key: str) -> Version:
    own = teacher.lesson_versions.filter(key=key).first()
    return Version(**own.version) if own else Version(key)


def keep(teacher: Teacher, version: Version) -> None:
    if version == Version(version.key):
        teacher.lesson_versions.filter(key=version.key).delete()
    else:
        teacher.lesson_versions.update_or_create(key=version.key, defaults={"version": version.to_json()})
