"""Which landscape each class gets when a lesson is set."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from classrooms.home_range.forms.settings import new_seed
from classrooms.home_range.rescue import road_lesson
from classrooms.home_range.rescue.briefing import Briefing
from classrooms.home_range.rescue.design import Design
from classrooms.lessons import setting_up
from classrooms.lessons.document import Lesson
from classrooms.models import Classroom, Season, Teacher
from classrooms.roster.ordering import alphabetical

FIELD = "same_landscape"


def offer(form: forms.Form, teacher: Teacher, lesson: Lesson) -> None:
    """A rescue may go on from the road lesson. `lessons/landscape.html` draws the choice."""
    if not any(isinstance(step, Briefing | Design) for step in lesson.taught):
        return
    if seeds := road_lesson.seeds_of(teacher.classrooms.filter(archived=False)):
        names = ", ".join(sorted(map(str, seeds), key=alphabetical))
        form.fields[FIELD] = forms.BooleanField(
            label=_("Use the landscape of each class's own road lesson"),
            help_text=_("These have had one: %(classes)s.") % {"classes": names},
            initial=True,
            required=False,
        )


def creating(form: forms.Form, lesson: Lesson, **details: Any) -> Callable[..., Season]:
    """For `assign`. A class without a road lesson shares another's landscape, so that they can compare."""
    seeds = road_lesson.seeds_of(form.cleaned_data["classes"]) if form.cleaned_data.get(FIELD) else {}
    others = next(iter(seeds.values()), None) or new_seed()

    def create(classroom: Classroom, **more: Any) -> Season:
        return setting_up.create(classroom, lesson, seeds.get(classroom, others), **details, **more)

    return create
