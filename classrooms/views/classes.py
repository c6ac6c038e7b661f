"""A teacher's classes."""

from django import forms
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from classrooms import address
from classrooms.forms.fields import NameField
from classrooms.models import Teacher
from classrooms.views.access import for_teacher, own_classroom


class ClassForm(forms.Form):
    name = NameField(label=_("Class name"))


@for_teacher
def classes(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    form = ClassForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with transaction.atomic():
            made = teacher.classrooms.create(name=form.cleaned_data["name"])
        return redirect("class", made.pk)
    counted = teacher.classrooms.annotate(open_seasons=Count("seasons", filter=Q(seasons__ended_at=None)))
    return render(request, "teach/classes.html", {"form": form, "classes": counted.order_by("name")})


@require_safe
@for_teacher
def classroom(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    room = own_classroom(teacher, pk)
    seasons = room.seasons.defer("plan").annotate(joined=Count("players")).order_by("-pk")
    link = address.for_request(request).url + reverse("class-link", args=[room.link_key])
    return render(request, "teach/class.html", {"classroom": room, "seasons": seasons, "link": link})
