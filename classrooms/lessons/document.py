"""The unit's lessons, and one of them as a teacher has set it up."""

from dataclasses import asdict, dataclass, field
from functools import cached_property

from django.utils.translation import gettext

from classrooms.lessons import build, generations, predators, road
from classrooms.lessons.steps import Lesson, Level, Step
from classrooms.models import Season
from games.contract import Json

UNIT = {one.key: one for one in (build.LESSON, road.LESSON, predators.LESSON, generations.LESSON)}
STEPS = {step.id: step for lesson in UNIT.values() for step in lesson.steps}
ASKED = tuple(
    text for step in STEPS.values() for text in (step.question, step.for_older, *step.choices) if text
)
"""Every text that an answer may be stored under, or as."""


@dataclass(frozen=True)
class Version:
    """What `Season.lesson` holds."""

    key: str
    level: str = Level.YOUNGER.value
    skipped: list[str] = field(default_factory=list)
    wording: dict[str, str] = field(default_factory=dict)
    """The teacher's own questions, by step."""

    @classmethod
    def of(cls, season: Season) -> "Version":
        return cls(**season.lesson)

    def to_json(self) -> Json:
        return asdict(self)

    @property
    def lesson(self) -> Lesson:
        return UNIT[self.key]

    @property
    def is_for_older(self) -> bool:
        return self.level == Level.OLDER

    @cached_property
    def steps(self) -> list[Step]:
        return [step for step in self.lesson.steps if step.id not in self.skipped]

    def at(self, id: str) -> Step:
        """That step, or if it has been taken out, the nearest that is left."""
        ids = [step.id for step in self.lesson.steps]
        onward = self.lesson.steps[ids.index(id) if id in ids else 0 :]
        return next((step for step in onward if step.id not in self.skipped), self.steps[-1])

    def number(self, step: Step) -> int:
        return self.steps.index(step) + 1

    def beside(self, step: Step, way: int) -> Step | None:
        place = self.steps.index(step) + way
        return self.steps[place] if place in range(len(self.steps)) else None

    def usual(self, step: Step) -> str:
        return (self.is_for_older and step.for_older) or step.question

    def asked(self, step: Step) -> str:
        """As it is stored with an answer."""
        return self.wording.get(step.id) or self.usual(step)

    def question(self, step: Step) -> str:
        return self.wording.get(step.id) or gettext(self.usual(step))
