"""One student of a class. No message names them, since messages travel in a cookie."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classrooms.accounts.access import for_student
from classrooms.models import Student, Teacher
from classrooms.roster import corrections, moving
from classrooms.roster.forms.classes import MergeForm, MoveForm, SplitForm, StudentForm


@require_safe
@for_student
def page(request: HttpRequest, student: Student) -> HttpResponse:
    return _page(request, student)


@require_POST
@for_student
def rename(request: HttpRequest, student: Student) -> HttpResponse:
    form = StudentForm(request.POST)
    if not form.is_valid():
        return _page(request, student, rename_form=form)
    corrections.rename(student, form.cleaned_data["name"])
    messages.success(request, _("The student has their new name."))
    return redirect("student", student.pk)


@require_POST
@for_student
def merge(request: HttpRequest, student: Student) -> HttpResponse:
    form = MergeForm(student, request.POST)
    if not form.is_valid():
        return _page(request, student, merge_form=form)
    into = form.cleaned_data["into"]
    if student.on_roster and into.on_roster and "sure" not in request.POST:
        context = {"student": student, "into": into, "classroom": student.classroom}
        return render(request, "roster/merge.html", context)
    kept = corrections.merge(student, into)
    messages.success(
        request, _("The two are now one student, and their results add up. You can undo it here.")
    )
    return redirect("student", kept.pk)


@require_POST
@for_student
def undo_merge(request: HttpRequest, student: Student, merge_id: int) -> HttpResponse:
    back = corrections.undo_merge(get_object_or_404(student.merges, pk=merge_id))
    messages.success(request, _("The merge is undone. This student is back, with their own seasons."))
    _tell_of_a_new_key(request, student)
    return redirect("student", back.pk)


@require_POST
@for_student
def replace_key(request: HttpRequest, student: Student) -> HttpResponse:
    corrections.replace_key(student)
    messages.success(request, _("The old key no longer works. Give the student this new one."))
    return redirect("student", student.pk)


@require_POST
@for_student
def split(request: HttpRequest, student: Student) -> HttpResponse:
    form = SplitForm(student, request.POST)
    if not form.is_valid():
        return _page(request, student, split_form=form)
    owner = corrections.split(student, **form.cleaned_data)
    messages.success(request, _("The season now counts for this student."))
    _tell_of_a_new_key(request, student)
    return redirect("student", owner.pk)


@require_POST
@for_student
def move(request: HttpRequest, student: Student) -> HttpResponse:
    form = MoveForm(student, _teacher(request), request.POST)
    if not form.is_valid():
        return _page(request, student, move_form=form)
    moved = moving.move(student, form.cleaned_data["classroom"])
    messages.success(request, _("The student is now in this class, with their work and marks."))
    return redirect("student", moved.pk)


def _teacher(request: HttpRequest) -> Teacher:
    assert isinstance(request.user, Teacher)
    return request.user


def _tell_of_a_new_key(request: HttpRequest, student: Student) -> None:
    if Student.objects.filter(pk=student.pk).exclude(key=student.key).exists():
        messages.warning(
            request, _("The other student has a new key, as this one's device had their old one.")
        )


def _page(request: HttpRequest, student: Student, **sent: forms.Form) -> HttpResponse:
    context = {
        "student": student,
        "classroom": student.classroom,
        "players": student.players.select_related("season").order_by("-pk"),
        "merges": student.merges.all(),
        "has_classmates": student.classroom.students.exclude(pk=student.pk).exists(),
        "has_roster": student.classroom.students.filter(on_roster=True).exists(),
        "rename_form": StudentForm(initial={"name": student.name}),
        "merge_form": MergeForm(student),
        "split_form": SplitForm(student),
        "move_form": MoveForm(student, _teacher(request)),
    }
    return render(request, "roster/student.html", {**context, **sent})
