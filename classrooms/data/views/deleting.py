"""Deleting one student."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classrooms.models import Student
from classrooms.privacy import deleting
from classrooms.roster import forgetting
from classrooms.views.access import for_student


@for_student
def delete(request: HttpRequest, student: Student) -> HttpResponse:
    unconfirmed, lookalikes = forgetting.lookalikes(student)
    if request.method != "POST":
        context = {"student": student, "unconfirmed": unconfirmed, "lookalikes": lookalikes}
        return render(request, "privacy/delete_student.html", {**context, "classroom": student.classroom})
    ticked = request.POST.getlist("copies")
    deleting.delete_student(student, [other.pk for other in lookalikes if str(other.pk) in ticked])
    messages.success(request, _("The student has been deleted."))
    return redirect("class", student.classroom_id)
