"""Setting a lesson for classes."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.coursework.setting import AssignmentForm
from classrooms.home_range.forms.settings import new_seed
from classrooms.home_range.rescue import road_lesson
from classrooms.home_range.rescue.briefing import Briefing
from classrooms.home_range.rescue.design import Design
from classrooms.lessons import setting_up
from classrooms.lessons.document import Lesson, Level
from classrooms.models import Season, Teacher
from classrooms.room.forms import ClosingForm
from classrooms.roster.ordering import alphabetical

PACES = [(Season.Pace.LIVE, _("In class, led by you")), (Season.Pace.OWN, _("Homework, at their own pace"))]


class LessonForm(AssignmentForm, ClosingForm):
    level = forms.ChoiceField(label=_("Level"), choices=Level, widget=forms.RadioSelect)
    pace = forms.ChoiceField(
        label=_("Pace"), choices=PACES, initial=Season.Pace.LIVE, required=False, widget=forms.RadioSelect
    )

    def __init__(self, teacher: Teacher, lesson: Lesson, data: Any, chosen: Sequence[object]) -> None:
        super().__init__(teacher, data, initial={"level": lesson.level, "classes": chosen})
        self.given = lesson
        # A rescue may go on from the road lesson.
        is_rescue = any(isinstance(step, Briefing | Design) for step in lesson.taught)
        if is_rescue and (seeds := road_lesson.seeds_of(teacher.classrooms.filter(archived=False))):
            names = ", ".join(sorted(map(str, seeds), key=alphabetical))
            self.fields["same_landscape"] = forms.BooleanField(
                label=gettext("Use the landscape of each class's own road lesson"),
                help_text=gettext("These have had one: %(classes)s.") % {"classes": names},
                initial=True,
                required=False,
            )

    def clean(self) -> dict[str, Any]:
        if self.given.problems():
            raise forms.ValidationError(gettext("Some steps can't work yet. Mend those first."))
        return self.cleaned_data

    def creating(self) -> Callable[..., Season]:
        """For `assign`. A class with no road lesson shares another's landscape, so that they can compare."""
        data = self.cleaned_data
        lesson, is_homework = self.given.at_level(data["level"]), data["pace"] == Season.Pace.OWN
        details = {"pace": Season.Pace.OWN, "closes_at": data["closes_at"]} if is_homework else {}
        seeds = road_lesson.seeds_of(data["classes"]) if data.get("same_landscape") else {}
        others = next(iter(seeds.values()), None) or new_seed()
        return lambda room, **more: setting_up.create(
            room, lesson, seeds.get(room, others), **details, **more
        )

    def clean_closes_at(self) -> datetime | None:
        """A lesson in class hides the date, so it must not be refused for one."""
        return super().clean_closes_at() if self.data.get("pace") == Season.Pace.OWN else None
