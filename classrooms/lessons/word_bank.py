"""Words and fill-in frames, for the students whom a teacher has chosen.

Anyone can type a classmate's name, so a typed name changes nothing here. In a class where anyone has a bank,
all can unfold it. It is open from the start only for a chosen student who has proved who they are.
"""

from collections.abc import Collection
from typing import Literal, NamedTuple

from classrooms.coursework.boxes import Boxes
from classrooms.coursework.fields import Writing
from classrooms.coursework.steps import Step
from classrooms.lessons.pacing import lesson_of
from classrooms.lessons.partners import on_device
from classrooms.live.stage import Stage
from classrooms.models import Classroom, Player, Student
from classrooms.models.seasons import Proof
from classrooms.roster.holding import holding


class WordBank(NamedTuple):
    words: list[str]
    frames: dict[str, str]
    """By the name of each box."""
    is_open: bool


def state(stage: Stage, player: Player) -> Literal["", "folded", "open"]:
    """Partners on a device all have it alike, so that none stands out."""
    proved = (one.student for one in on_device(stage, player) if one.proof == Proof.VOUCHED and not one.doubt)
    if any(student and student.word_bank for student in proved):
        return "open"

    def is_in_use() -> bool:
        return Student.objects.filter(classroom=stage.season.classroom_id or 0, word_bank=True).exists()

    return "folded" if stage.this_room("word bank", is_in_use) else ""


def offered(stage: Stage, step: Step, player: Player, boxes: Boxes | None = None) -> WordBank | None:
    """A step without a prompt may have a box of its own, whose frame is `own`."""
    if not (shown := state(stage, player)):
        return None
    lesson = lesson_of(stage)
    named = [str(term) for one in lesson.taught[: lesson.number(step)] for term in one.teaches]
    words = [word.strip() for word in str(lesson.word_bank).split(",")]
    names = [one.name for one in boxes.fields if isinstance(one.field, Writing)] if boxes else ["own"]
    frames = map(str, step.frames or (boxes.kind.frames if boxes else ()))
    return WordBank([*filter(None, words), *named], dict(zip(names, frames, strict=False)), shown == "open")


def choose(classroom: Classroom, given: Collection[int], taken: Collection[int]) -> None:
    """Those who are writing get it, or lose it, at once."""
    with holding(classroom):
        classroom.students.filter(pk__in=given).update(word_bank=True)
        classroom.students.filter(pk__in=taken).update(word_bank=False)
