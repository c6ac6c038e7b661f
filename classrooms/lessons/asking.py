"""A lesson's steps, as the prompts of its season."""

from classrooms.coursework import prompts
from classrooms.coursework.steps import Step
from classrooms.lessons.document import Lesson
from classrooms.models import Season


def ask(season: Season, lesson: Lesson) -> None:
    """Where no step that counts is taught, every written answer does."""
    has_its_own = any(step.counts for step in lesson.taught)
    asks = []
    for step in lesson.taught:
        if step.asks:
            stored = step.model_dump(mode="json", exclude_defaults=True)
            details = {key: stored[key] for key in stored if key == "good" or key not in Step.model_fields}
            counts = step.counts if has_its_own else step.is_written
            asks.append(prompts.Ask(step.id, step.asks.name, stored["prompt"], details, counts=counts))
    prompts.ask(season, asks, in_lesson=True)
