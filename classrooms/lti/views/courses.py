"""A linked class's page about its course, and sending marks again."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from classrooms.accounts.access import button, for_teacher, own_classroom, read_or_ask
from classrooms.common.refusals import Refused
from classrooms.common.sent import Number, checked, read
from classrooms.lti import courses, members, sending
from classrooms.models import Classroom, Season, Teacher
from classrooms.models.lti import Course
from classrooms.room import other_classes
from classrooms.roster import ordering
from classrooms.roster.forms.classes import ClassForm


@read_or_ask
@for_teacher
def page(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """It shows those of the course's classes that they teach."""
    room = own_classroom(teacher, pk)
    course = get_object_or_404(Course, sections__classroom=room)
    classes = list(course.classes.filter(teachers=teacher))
    if "unlink" in request.POST:
        courses.unlink(course, room)
        messages.success(request, _("The class is no longer linked to the course."))
        return redirect("class", pk)
    if request.method == "POST":
        try:
            _change(request, teacher, course, classes)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("lti-course", pk)
    listed = course.members.filter(student__classroom__in=classes).select_related("student")
    place = ordering.of_class(room)
    context = {
        "classroom": room,
        "course": course,
        "classes": classes,
        "doubts": members.doubts(course, classes),
        "members": sorted(listed, key=lambda one: place(one.student.name)),
        "unlisted": members.unlisted(course, classes),
        "form": ClassForm(),
    }
    return render(request, "lti/course.html", context)


def _change(request: HttpRequest, teacher: Teacher, course: Course, classes: list[Classroom]) -> None:
    listed = course.members.filter(student__classroom__in=classes).select_related("student__classroom")
    if "read" in request.POST:
        courses.read_list(course)
        messages.success(request, _("The course's list has been read."))
    elif "name" in request.POST:
        courses.add_class(course, teacher, checked(ClassForm(request.POST))["name"])
    elif "member" in request.POST:
        said = read(request.POST, member=Number(), same=Number())
        for member, alike in members.doubts(course, classes):
            same = next((one for one in alike if one.pk == said["same"]), None)
            if member.pk == said["member"] and (same or not said["same"]):
                members.settle(member, same)
    else:
        rooms = {str(room.pk): room for room in classes}
        for member in listed:
            chosen = request.POST.get(f"class-{member.pk}", "")
            # A student may have moved since the page was drawn.
            if chosen in rooms and chosen != request.POST.get(f"was-{member.pk}"):
                members.place(member, rooms[chosen])
        messages.success(request, _("Saved."))


@button
def send_again(request: HttpRequest, season: Season) -> None:
    others = [] if request.GET.get("classes") == "one" else other_classes.of(request, season)
    sending.again([season, *others], read(request.POST, all=forms.BooleanField(required=False))["all"])
