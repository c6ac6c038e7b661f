"""Setting a lesson for classes."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.coursework.setting import AssignmentForm
from classrooms.lessons import landscapes
from classrooms.lessons.document import Lesson, Level
from classrooms.models import Season, Teacher
from classrooms.room.forms import ClosingForm


class LessonForm(AssignmentForm, ClosingForm):
    level = forms.ChoiceField(label=_("Level"), choices=Level, widget=forms.RadioSelect)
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
        super().__init__(teacher, data, initial={"level": lesson.level, "classes": chosen})
        self.given = lesson
        landscapes.offer(self, teacher, lesson)

    def clean(self) -> dict[str, Any]:
        if self.given.problems():
            raise forms.ValidationError(gettext("Some steps can't work yet. Mend those first."))
        return self.cleaned_data

    def lesson(self) -> Lesson:
        return self.given.at_level(self.cleaned_data["level"])

    def details(self) -> dict[str, Any]:
        """More fields of each class's season."""
        if self.cleaned_data["pace"] != Season.Pace.OWN:
            return {}
        return {"pace": Season.Pace.OWN, "closes_at": self.cleaned_data["closes_at"]}

    def clean_closes_at(self) -> datetime | None:
        """A lesson in class hides the date, so it must not be refused for one."""
        return super().clean_closes_at() if self.data.get("pace") == Season.Pace.OWN else None
