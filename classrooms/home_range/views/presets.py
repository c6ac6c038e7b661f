"""Saving and deleting a teacher's own presets, from the season form. Each answers with the new list."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from classrooms.accounts.access import for_teacher
from classrooms.common.refusals import Malformed
from classrooms.common.sent import checked
from classrooms.home_range.forms.seasons import PresetForm, own_presets
from classrooms.models import Teacher
from classrooms.roster import sizes


@require_POST
@for_teacher
def save(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    form = PresetForm(request.POST)
    if conflicts := form.non_field_errors():
        raise Malformed(conflicts[0])
    name = checked(form)["preset_name"]
    sizes.check_room_for_preset(teacher, name)
    teacher.presets.update_or_create(name=name, defaults={"values": form.values()})
    return _list(request, teacher)


@require_POST
@for_teacher
def delete(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    get_object_or_404(teacher.presets, pk=pk).delete()
    return _list(request, teacher)


def _list(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    return render(request, "home_range/own_presets.html", {"own_presets": own_presets(teacher)})
