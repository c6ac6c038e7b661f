"""Where the editor keeps what is typed: in a library's lesson, or beside a lesson that has been set."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.urls import reverse

from classrooms.lessons.document import Lesson
from classrooms.lessons.editor import playing, running
from classrooms.lessons.editor.changes import Outcome
from classrooms.lessons.library import shelf
from classrooms.live.writing import in_turn
from classrooms.models import Season
from classrooms.models.lessons import OwnLesson

Change = Callable[[Lesson], Outcome]


@dataclass
class InLibrary:
    own: OwnLesson
    season = None

    @property
    def url(self) -> str:
        return reverse("edit-own-lesson", args=[self.own.pk])

    def read(self) -> Lesson:
        return Lesson.model_validate(self.own.document)

    def problems(self, lesson: Lesson) -> dict[str, list[str]]:
        return lesson.problems()

    def change(self, change: Change) -> Outcome:
        with in_turn(), transaction.atomic():
            self.own = get_object_or_404(OwnLesson.objects.select_for_update(), pk=self.own.pk)
            outcome = change(before := self.read())
            outcome = outcome._replace(lesson=playing.fitted(outcome.lesson, before))
            if outcome.lesson != before:
                shelf.save(self.own, outcome.lesson.to_json(), self.own.revision)
        return outcome


@dataclass
class OfSeason:
    """Students see none of it until the teacher updates the class."""

    season: Season
    own = None

    @property
    def url(self) -> str:
        return reverse("edit-lesson", args=[self.season.code])

    def read(self) -> Lesson:
        return running.draft_of(self.season)

    def problems(self, lesson: Lesson) -> dict[str, list[str]]:
        return running.problems(self.season, lesson)

    def change(self, change: Change) -> Outcome:
        with in_turn(), transaction.atomic():
            self.season = Season.objects.select_for_update(no_key=True).get(pk=self.season.pk)
            outcome = change(self.read())
            running.keep_draft(self.season, outcome.lesson)
        return outcome

    def discard(self, version: str) -> None:
        def undone(lesson: Lesson) -> Outcome:
            if lesson != (now := running.as_it_stands(self.season)):
                running.check_seen(lesson, version)
            return Outcome(now)

        self.change(undone)


Draft = InLibrary | OfSeason
