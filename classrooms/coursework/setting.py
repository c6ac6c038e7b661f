"""What every form that sets an assignment asks, and where it leads."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from classrooms.common.fields import NameField
from classrooms.coursework import assignments
from classrooms.models import Classroom, Season, Teacher
from classrooms.roster.ordering import alphabetical
from classrooms.roster.sharing import new_class

FURTHEST = timedelta(days=366)
"""A day beyond it is a slip in the year."""


class AssignmentForm(forms.Form):
    """`coursework/classes_and_day.html` draws it."""

    classes = forms.ModelMultipleChoiceField(
        Classroom.objects.none(),
        label=_("Classes"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one class.")},
    )
    first_class = NameField(label=_("Class name"), initial=_("My class"))
    """Takes the place of `classes` for a teacher who has none."""
    day = forms.DateField(
        label=_("Day (optional)"),
        help_text=_("It comes first in My classes on that day. Its codes work on any day."),
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def __init__(self, teacher: Teacher, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.teacher = teacher
        self.offer(teacher.classrooms.filter(archived=False))

    def offer(self, classes: QuerySet[Classroom]) -> None:
        field = self.fields["classes"]
        field.queryset = classes  # type: ignore[attr-defined]
        field.widget.choices = sorted(classes.values_list("pk", "name"), key=lambda one: alphabetical(one[1]))
        field.required = bool(field.widget.choices)
        self.fields["first_class"].required = not field.required
        if len(field.widget.choices) == 1:
            self.initial["classes"] = self.initial.get("classes") or [field.widget.choices[0][0]]

    def clean_day(self) -> date | None:
        day: date | None = self.cleaned_data["day"]
        if day and day != self.initial.get("day") and abs(day - timezone.localdate()) > FURTHEST:
            raise forms.ValidationError(gettext("Choose a day within a year of today, or leave this empty."))
        return day


def assign(request: HttpRequest, form: AssignmentForm, create: Callable[..., Season]) -> HttpResponse:
    """A teacher who sets one class's season for now goes on to run it, and one who plans, to the plan."""
    day, classes = form.cleaned_data["day"], form.cleaned_data["classes"]
    if not classes:
        classes = [new_class(form.teacher, form.cleaned_data["first_class"])]
    made = assignments.set_for(classes, create, day)
    if day:
        assignments.keep_zone(form.teacher)
    if len(made) == 1 and day in (None, timezone.localdate()):
        return redirect("dashboard", made[0].code)
    said = ngettext("It is set for %(count)d class.", "It is set for %(count)d classes.", len(made))
    messages.success(request, said % {"count": len(made)})
    return redirect("classes")
