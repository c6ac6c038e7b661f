"""A lesson's steps, as the prompts of its season."""

from classrooms.coursework import prompts
from classrooms.lessons.document import Lesson, Level
from classrooms.lessons.library import pictures
from classrooms.models import Season


def ask(season: Season, lesson: Lesson) -> None:
    """Where no step that counts is taught, every longer answer does."""
    has_its_own = any(step.counts for step in lesson.taught)
    asks = []
    for step in lesson.taught:
        if step.asks:
            question, details = (
                step.model_dump(mode="json")["prompt"],
                step.details(lesson.level == Level.OLDER),
            )
            counts = step.counts if has_its_own else step.is_written and not step.asks.is_brief
            asks.append(
                prompts.Ask(step.id, step.asks.name, question, details, counts=counts, most=step.most)
            )
    prompts.ask(season, asks, in_lesson=True)
    pictures.hold(season, lesson.to_json())
