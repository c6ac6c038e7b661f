"""A teacher's classes: making, renaming, archiving, sharing and deleting them."""

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classrooms.accounts.access import for_teacher, own_classroom, posted, switch
from classrooms.common import address
from classrooms.common.refusals import Refused
from classrooms.coursework.catalogue import listings
from classrooms.data.privacy import deleting, expiry
from classrooms.lessons.document import built_in
from classrooms.lessons.library import shelf
from classrooms.models import Claim, Classroom, Player, Student, Teacher
from classrooms.models.seasons import with_settings
from classrooms.roster import disputes, ordering, requests, sharing, students
from classrooms.roster.forms.classes import ClassForm, ShareForm
from classrooms.roster.holding import holding
from classrooms.site import week


@for_teacher
def classes(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    form = ClassForm(posted(request))
    if form.is_valid():
        return redirect("class", sharing.new_class(teacher, form.cleaned_data["name"]).pk)
    rooms = teacher.classrooms.annotate(size=students.SIZE)
    listed = sorted(rooms, key=lambda room: (ordering.alphabetical(room.name), room.pk))
    current = [room for room in listed if not room.archived]
    context = {
        "form": form,
        "requests": requests.waiting(Claim.objects.filter(player__season__classroom__teachers=teacher)),
        "disputes": disputes.among(
            Player.objects.filter(season__classroom__teachers=teacher, season__classroom__archived=False)
        ),
        "classes": current,
        "week": week.of_classes(current),
        "listings": listings().values(),
        "lessons": built_in().values(),
        "own": [] if current else shelf.listed(teacher),
        "archived": [room for room in listed if room.archived],
        "expiry_postponed": expiry.postponed(teacher),
    }
    return render(request, "site/classes.html", context)


@require_safe
@for_teacher
def classroom(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    return _page(request, own_classroom(teacher, pk))


@require_safe
@for_teacher
def keys(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    room = own_classroom(teacher, pk)
    context = {
        "classroom": room,
        "students": students.of_class(room)[0],
        "address": address.for_request(request),
    }
    return render(request, "site/keys.html", context)


@require_POST
@for_teacher
def rename(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    room, form = own_classroom(teacher, pk), ClassForm(request.POST)
    if not form.is_valid():
        return _page(request, room, rename_form=form)
    return _change(request, room, _("The class has its new name."), name=form.cleaned_data["name"])


@require_POST
@for_teacher
def archive(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    on = switch(request)
    said = _("The class is archived.") if on else _("The class is back among your classes.")
    return _change(request, own_classroom(teacher, pk), said, archived=on)


@require_POST
@for_teacher
def picking(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    on = switch(request)
    said = _("Students now pick their name from the roster.") if on else _("Students now type their name.")
    return _change(request, own_classroom(teacher, pk), said, picks_names=on)


@require_POST
@for_teacher
def sorting(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    on = switch(request)
    said = _("Names are sorted by family name.") if on else _("Names are sorted by given name.")
    _change(request, own_classroom(teacher, pk), said, by_family_name=on)
    return redirect("gradebook" if "gradebook" in request.POST else "class", pk)


@require_POST
@for_teacher
def share(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    room, form = own_classroom(teacher, pk), ShareForm(request.POST)
    if teacher.sample:
        raise Refused(_("A sample class can't be shared."))
    if not form.is_valid():
        return _page(request, room, share_form=form)
    colleague = form.cleaned_data["username"]
    sharing.share(room, colleague)
    messages.success(request, _("%(name)s now teaches this class too.") % {"name": colleague.username})
    return redirect("class", pk)


@require_POST
@for_teacher
def unshare(request: HttpRequest, teacher: Teacher, pk: int, teacher_id: int) -> HttpResponse:
    room = own_classroom(teacher, pk)
    leaving = get_object_or_404(room.teachers, pk=teacher_id)
    sharing.unshare(room, leaving)
    about = {"name": leaving.username, "class": room.name}
    messages.success(request, _("%(name)s no longer teaches %(class)s.") % about)
    return redirect("classes") if leaving == teacher else redirect("class", pk)


@for_teacher
def delete(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    room = own_classroom(teacher, pk)
    if request.method != "POST":
        moved = Student.objects.filter(players__season__classroom=room).exclude(classroom=room).distinct()
        context = {"classroom": room, "colleagues": room.teachers.exclude(pk=teacher.pk)}
        context["moved"] = moved.values_list("name", flat=True)
        return render(request, "data/delete_class.html", context)
    deleting.delete_class(room)
    messages.success(request, _("The class has been deleted."))
    return redirect("classes")


def _change(request: HttpRequest, room: Classroom, said: str, **fields: object) -> HttpResponse:
    with holding(room):
        Classroom.objects.filter(pk=room.pk).update(**fields)
    messages.success(request, said)
    return redirect("class", room.pk)


def _page(request: HttpRequest, room: Classroom, **sent: forms.Form) -> HttpResponse:
    everyone, thrown_out = students.of_class(room)
    joined = Count("players__student", distinct=True, filter=Q(players__removed=False))
    context = {
        "classroom": room,
        "seasons": room.seasons.prefetch_related(with_settings()).annotate(joined=joined).order_by("-pk"),
        "requests": requests.waiting(Claim.objects.filter(player__season__classroom=room)),
        "disputes": disputes.in_class(room),
        "listings": listings().values(),
        "thrown_out": thrown_out,
        "link": address.for_request(request).url + reverse("class-link", args=[room.link_key]),
        "roster": [student for student in everyone if student.on_roster],
        "unlisted": [student for student in everyone if not student.on_roster],
        "teachers": sorted(room.teachers.all(), key=lambda teacher: ordering.alphabetical(teacher.username)),
        "rename_form": ClassForm(initial={"name": room.name}),
        "share_form": ShareForm(),
    }
    return render(request, "site/class.html", {**context, **sent})
