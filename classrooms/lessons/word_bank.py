"""Words and fill-in frames, for the students whom a teacher has chosen. Only their own page shows them."""

from collections.abc import Collection
from typing import NamedTuple

from classrooms.coursework.boxes import Boxes
from classrooms.coursework.fields import Writing
from classrooms.coursework.steps import Step
from classrooms.lessons.pacing import lesson_of
from classrooms.lessons.partners import on_device
from classrooms.live.stage import Stage
from classrooms.models import Classroom, Player
from classrooms.roster.holding import holding


class WordBank(NamedTuple):
    words: list[str]
    frames: dict[str, str]
    """By the name of each box."""


def has_one(stage: Stage, player: Player) -> bool:
    """Partners on a device all have it, so that none stands out. A name in doubt may be a classmate's."""
    return any(one.student and one.student.word_bank and not one.doubt for one in on_device(stage, player))


def offered(stage: Stage, step: Step, player: Player, boxes: Boxes | None = None) -> WordBank | None:
    """A step without a prompt may have a box of its own, whose frame is `own`."""
    if not has_one(stage, player):
        return None
    lesson = lesson_of(stage)
    named = [str(term) for one in lesson.taught[: lesson.number(step)] for term in one.teaches]
    words = [word.strip() for word in str(lesson.word_bank).split(",")]
    names = [one.name for one in boxes.fields if isinstance(one.field, Writing)] if boxes else ["own"]
    frames = map(str, step.frames or (boxes.kind.frames if boxes else ()))
    return WordBank([*filter(None, words), *named], dict(zip(names, frames, strict=False)))


def choose(classroom: Classroom, given: Collection[int], taken: Collection[int]) -> None:
    """Those who are writing get it, or lose it, at once."""
    with holding(classroom):
        classroom.students.filter(pk__in=given).update(word_bank=True)
        classroom.students.filter(pk__in=taken).update(word_bank=False)
