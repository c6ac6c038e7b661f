"""A teacher's version of a lesson."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.coursework.setting import AssignmentForm
from classrooms.coursework.steps import Step, untranslated
from classrooms.lessons import landscapes
from classrooms.lessons.document import Lesson, Level, offered
from classrooms.models import Season, Teacher
from classrooms.models.coursework import QUESTION_LENGTH
from classrooms.room.forms import ClosingForm


class StepsForm(forms.Form):
    level = forms.ChoiceField(label=_("Level"), choices=Level, widget=forms.RadioSelect)
    keep = forms.BooleanField(label=_("Keep this as my version of the lesson"), required=False)

    def __init__(self, lesson: Lesson, data: Any = None, **initial: object) -> None:
        super().__init__(data, initial={"level": lesson.level, **initial})
        self.given = lesson
        for step in lesson.steps:
            self.fields[f"skip-{step.id}"] = forms.BooleanField(
                label=_("Skip"), required=False, initial=step.skipped
            )
            if not step.is_play:
                self.fields[step.id] = forms.CharField(
                    label=_("Question"),
                    max_length=QUESTION_LENGTH,
                    required=False,
                    initial=str(step.prompt),
                    widget=forms.Textarea({"rows": 2}),
                )

    def rows(self) -> list[tuple[Step, forms.BoundField, forms.BoundField | None]]:
        steps = self.given.steps
        return [
            (one, self[f"skip-{one.id}"], self[one.id] if one.id in self.fields else None) for one in steps
        ]

    def clean(self) -> dict[str, Any]:
        if all(self.cleaned_data.get(f"skip-{step.id}") for step in self.given.steps):
            raise forms.ValidationError(gettext("Keep at least one step."))
        return self.cleaned_data

    def lesson(self) -> Lesson:
        """A question that is left as it was, or emptied, follows the level and each student's language."""
        data, steps, wording = self.cleaned_data, self.given.steps, {}
        for step in steps:
            typed = " ".join(data.get(step.id, "").split())
            if not any(typed in (untranslated(usual), str(usual)) for usual in offered(step).values()):
                wording[step.id] = typed
        return self.given.adapted(data["level"], [s.id for s in steps if data[f"skip-{s.id}"]], wording)

    def for_another(self, lesson: Lesson, done: Collection[str]) -> Lesson:
        """Another class's version, with only what was changed here. Steps in `done` neither come nor go."""
        theirs, fixed = StepsForm(lesson), {f"skip-{id}" for id in done}
        sent = {field.name: field.initial for field in theirs}
        sent |= {name: self.cleaned_data[name] for name in self.changed_data if name not in fixed}
        theirs = StepsForm(lesson, sent)
        return theirs.lesson() if theirs.is_valid() else lesson


class LessonForm(AssignmentForm, StepsForm, ClosingForm):
    pace = forms.ChoiceField(
        label=_("Pace"),
        choices=[
            (Season.Pace.LIVE, _("In class, led by you")),
            (Season.Pace.OWN, _("Homework, at their own pace")),
        ],
        initial=Season.Pace.LIVE,
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, teacher: Teacher, lesson: Lesson, data: Any, chosen: Sequence[object]) -> None:
        super().__init__(teacher, lesson, data, classes=chosen)
        landscapes.offer(self, teacher, lesson)

    def details(self) -> dict[str, Any]:
        """More fields of each class's season."""
        if self.cleaned_data["pace"] != Season.Pace.OWN:
            return {}
        return {"pace": Season.Pace.OWN, "closes_at": self.cleaned_data["closes_at"]}

    def clean_closes_at(self) -> datetime | None:
        """A lesson in class hides the date, so it must not be refused for one."""
        return super().clean_closes_at() if self.data.get("pace") == Season.Pace.OWN else None
