"""The unit's first three lessons, in the outline that earlier releases offered here."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy

from classrooms.lessons.unit import UNIT
from classrooms.text import Text


@dataclass(frozen=True)
class Lesson:
    preset: str
    icon: str
    title: Text
    idea: Text
    steps: tuple[tuple[int, Text], ...]
    """Minutes, and what happens in them."""
    questions: tuple[Text, ...]
    standards: str


LESSONS = tuple(
    Lesson(
        preset,
        one.icon,
        gettext_lazy(one.title),
        gettext_lazy(one.idea),
        tuple((step.minutes, gettext_lazy(step.say)) for step in one.steps),
        tuple(gettext_lazy(step.question) for step in one.steps if step.is_written),
        one.standards,
    )
    for preset, one in (
        ("build", UNIT["build"]),
        ("first_lesson", UNIT["road"]),
        ("predators", UNIT["predators"]),
    )
)
