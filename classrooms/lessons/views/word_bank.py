"""Choosing who gets a word bank. No other teacher's page shows it, as any of them may be projected."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classrooms.accounts.access import for_teacher, own_classroom, read_or_ask
from classrooms.lessons import word_bank
from classrooms.models import Teacher
from classrooms.roster import ordering


@read_or_ask
@for_teacher
def choose(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """The form quotes who had one, so an old tab changes only what was changed there."""
    classroom = own_classroom(teacher, pk)
    place = ordering.of_class(classroom)
    students = sorted(classroom.students.all(), key=lambda one: place(one.name))
    if request.method != "POST":
        return render(request, "lessons/word_bank.html", {"classroom": classroom, "students": students})
    had, has = (
        {one.pk for one in students if str(one.pk) in request.POST.getlist(name)} for name in ("had", "has")
    )
    word_bank.choose(classroom, has - had, had - has)
    messages.success(request, _("Saved."))
    return redirect("class", classroom.pk)
