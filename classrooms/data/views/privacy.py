"""What the site stores, and a teacher's say over it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from classrooms.accounts import throttle
from classrooms.accounts.access import BROWSER_SECONDS, asker, for_student, for_teacher, own_classroom, posted
from classrooms.common.limits import PASSWORD_CHECKS, Limit
from classrooms.common.sent import checked
from classrooms.common.spreadsheets import download
from classrooms.data import timekeeping
from classrooms.data.forms import DeleteAccountForm, ExpiryForm, TermForm
from classrooms.data.privacy import deleting, expiry, exporting, term
from classrooms.live import practice
from classrooms.models import Student, Teacher
from classrooms.models.people import TermExport
from classrooms.roster import forgetting

DAY, HOUR, MINUTE = 24 * 3600, 3600, 60
EXPORTS = Limit("exports", 60, 600, gettext_lazy("Too many exports at once. Try again in a minute."))


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    """Each period comes from the code that keeps it, so the page can't fall behind."""
    context = {
        "browser_days": BROWSER_SECONDS // DAY,
        "session_days": settings.SESSION_COOKIE_AGE // DAY,
        "known_days": throttle.KNOWN_SECONDS // DAY,
        "attempt_minutes": int(throttle.WINDOW.total_seconds()) // MINUTE,
        "practice_hours": int(practice.KEPT_FOR.total_seconds()) // HOUR,
        "sample_hours": int(expiry.SAMPLE_LASTS.total_seconds()) // HOUR,
        "export_days": expiry.TERM_EXPORT_LASTS.days,
        "copy_days": expiry.MIGRATION_COPY_LASTS.days,
        "wait_days": timekeeping.LONG_WAIT.days,
        "shortest": min(expiry.PERIODS),
        "longest": max(expiry.PERIODS),
        "sqlite": connection.vendor == "sqlite",
    }
    return render(request, "data/privacy.html", context)


@require_safe
@for_teacher
def my_data(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    held = list(teacher.term_exports.all())
    history = timekeeping.history()
    schedules = ((room, expiry.schedule(room)) for room in teacher.classrooms.all())
    context = {
        "held": [(export, export.made_at + expiry.TERM_EXPORT_LASTS) for export in held],
        "fresh": next((export for export in held if str(export.pk) == request.GET.get("download")), None),
        "form": ExpiryForm(initial={"days": teacher.keeps_days}),
        "grace_days": expiry.GRACE.days,
        "expiring": [(room, history.first_chance(min(dates.values()))) for room, dates in schedules if dates],
    }
    return render(request, "data/my_data.html", context)


@require_POST
@for_teacher
def set_expiry(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    expiry.choose(teacher, checked(ExpiryForm(request.POST))["days"])
    messages.success(request, _("Saved."))
    return redirect("my-data")


@require_safe
@for_student
def export_student(request: HttpRequest, student: Student) -> HttpResponse:
    # A browser remembers the names of its downloads, so this one has only a number.
    return _export(request, f"student-{student.pk}", exporting.student_files(student))


@require_safe
@for_teacher
def export_class(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    room = own_classroom(teacher, pk)
    return _export(request, exporting.file_name(room), exporting.class_files(room))


@require_safe
@for_teacher
def export_account(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    return _export(request, "turtle-seasons", exporting.account_files(teacher, teacher.classrooms.all()))


@for_teacher
def end_of_term(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    form = TermForm(teacher, posted(request))
    if not form.is_valid():
        context = {"form": form, "export_days": expiry.TERM_EXPORT_LASTS.days}
        return render(request, "data/end_of_term.html", context)
    held = term.begin(teacher, list(dict.fromkeys(form.cleaned_data["classes"])))
    return redirect(_after_the_term(request, held))


@require_safe
@for_teacher
def term_progress(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    held = get_object_or_404(teacher.term_exports, pk=pk)
    if held.is_under_way:
        return render(request, "data/term_progress.html", {"export": held})
    return HttpResponseClientRedirect(_after_the_term(request, held))


def _after_the_term(request: HttpRequest, held: TermExport) -> str:
    if held.state != TermExport.State.DONE:
        return reverse("my-data")
    if not held.problem:
        messages.success(request, _("The student data has been exported, and deleted from your classes."))
    return f"{reverse('my-data')}?download={held.pk}"


@require_safe
@for_teacher
def term_export(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    made = teacher.term_exports.filter(state__in=(TermExport.State.DELETING, TermExport.State.DONE))
    held = get_object_or_404(made, pk=pk)
    return download(f"end-of-term-{timezone.localdate(held.made_at).isoformat()}.zip", held.content())


@require_POST
@for_teacher
def release_term_export(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    over = teacher.term_exports.filter(state__in=(TermExport.State.DONE, TermExport.State.FAILED))
    term.release(held := get_object_or_404(over, pk=pk))
    if held.state == TermExport.State.DONE:
        messages.success(request, _("The site's copy of the export has been deleted."))
    return redirect("my-data")


@for_teacher
def delete_account(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    form = DeleteAccountForm(teacher, posted(request))
    if form.is_bound:
        PASSWORD_CHECKS.spend(request.session.session_key or "", str(teacher.pk))
    if form.is_valid():
        deleting.delete_account(teacher, form.cleaned_data.get("successor"))
        logout(request)
        messages.success(request, _("Your account has been deleted."))
        return redirect("home")
    rooms = list(teacher.classrooms.prefetch_related("teachers"))
    context = {
        "own": [room for room in rooms if len(room.teachers.all()) == 1],
        "shared": [room for room in rooms if len(room.teachers.all()) > 1],
        "is_last": not teacher.sample and Teacher.objects.real().count() == 1,
    }
    return render(request, "data/delete_account.html", {"form": form, **context})


def _export(request: HttpRequest, name: str, files: exporting.Files) -> HttpResponse:
    EXPORTS.spend(str(request.user.pk), asker(request)[1])
    return download(f"{name}-{timezone.localdate().isoformat()}.zip", exporting.zipped(files))


@for_student
def delete_student(request: HttpRequest, student: Student) -> HttpResponse:
    unconfirmed, lookalikes = forgetting.lookalikes(student)
    if request.method != "POST":
        context = {"student": student, "unconfirmed": unconfirmed, "lookalikes": lookalikes}
        return render(request, "data/delete_student.html", {**context, "classroom": student.classroom})
    ticked = request.POST.getlist("copies")
    deleting.delete_student(student, [other.pk for other in lookalikes if str(other.pk) in ticked])
    messages.success(request, _("The student has been deleted."))
    return redirect("class", student.classroom_id)
