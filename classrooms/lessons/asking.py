"""A lesson's steps, as the prompts of its season."""

from classrooms.coursework import prompts
from classrooms.coursework.steps import Step
from classrooms.lessons.document import Lesson, Level
from classrooms.lessons.library import pictures
from classrooms.models import Season


def counts(step: Step, lesson: Lesson) -> bool:
    """Unless the teacher has said: where no step that counts is taught, every longer answer does."""
    if step.counted is not None:
        return step.counted
    if any(one.counts for one in lesson.taught):
        return step.counts
    return bool(step.asks and step.is_written and not step.asks.is_brief)


def ask(season: Season, lesson: Lesson) -> None:
    asks = []
    for step in lesson.taught:
        if step.asks:
            question = step.model_dump(mode="json")["prompt"]
            details = step.details(lesson.level == Level.OLDER)
            counted, most = counts(step, lesson), step.out_of or step.most
            asks.append(prompts.Ask(step.id, step.asks.name, question, details, counts=counted, most=most))
    prompts.ask(season, asks, in_lesson=True)
    pictures.hold(season, lesson.to_json())


def set_points(season: Season, lesson: Lesson) -> None:
    """Those that the teacher has given its steps. Answers that mark themselves follow."""
    for prompt in season.prompts.filter(in_lesson=True, asked=True):
        step = lesson.step(prompt.key)
        counted = prompt.counts if step.counted is None else step.counted
        most = step.out_of or prompt.most
        if (counted, most) != (prompt.counts, prompt.most) or step.marks_itself:
            prompts.set_points(prompt, counted, most, prompt.joint)
