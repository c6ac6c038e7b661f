"""Deleting one student."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classrooms.accounts.access import for_student
from classrooms.data.privacy import deleting
from classrooms.models import Student
from classrooms.roster import forgetting


@for_student
def delete(request: HttpRequest, student: Student) -> HttpResponse:
    unconfirmed, lookalikes = forgetting.lookalikes(student)
    if request.method != "POST":
        context = {"student": student, "unconfirmed": unconfirmed, "lookalikes": lookalikes}
        return render(request, "data/delete_student.html", {**context, "classroom": student.classroom})
    ticked = request.POST.getlist("copies")
    deleting.delete_student(student, [other.pk for other in lookalikes if str(other.pk) in ticked])
    messages.success(request, _("The student has been deleted."))
    return redirect("class", student.classroom_id)
