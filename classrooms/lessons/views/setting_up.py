"""Choosing a lesson, and making it one's own."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classrooms.forms.lessons import LessonForm, StepsForm
from classrooms.forms.settings import new_seed
from classrooms.lessons import pacing, setting_up
from classrooms.lessons.unit import UNIT, Version
from classrooms.models import Teacher
from classrooms.roster import sizes
from classrooms.views.access import for_teacher, own_season, posted


@require_safe
@for_teacher
def unit(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    chosen = request.GET.get("class", "")
    return render(request, "lessons/unit.html", {"lessons": UNIT.values(), "chosen": chosen[:20]})


@for_teacher
def new(request: HttpRequest, teacher: Teacher, key: str) -> HttpResponse:
    if key not in UNIT:
        raise Http404
    kept = setting_up.kept(teacher, key)
    form = LessonForm(teacher, kept, posted(request), request.GET.getlist("class"))
    if not form.is_valid():
        context = {"form": form, "lesson": kept.lesson, "is_own": kept.skipped or kept.wording}
        return render(request, "lessons/set_up.html", context)
    rooms, seed = form.cleaned_data["classes"], new_seed()
    for room in rooms:
        sizes.check_room_for_season(room)
    made = [setting_up.create(room, form.version(), seed) for room in rooms]
    _keep(teacher, form)
    if len(made) == 1:
        return redirect("dashboard", made[0].code)
    for season in made:
        about = {"name": season.classroom, "code": season.spaced_code}
        messages.success(request, _("%(name)s has the code %(code)s.") % about)
    return redirect("classes")


@for_teacher
def edit(request: HttpRequest, teacher: Teacher, code: str) -> HttpResponse:
    season = own_season(teacher, code)
    if not season.lesson:
        raise Http404
    form = StepsForm(Version.of(season), posted(request))
    if not form.is_valid():
        context = {"form": form, "lesson": form.given.lesson, "season": season}
        return render(request, "lessons/set_up.html", context)
    pacing.change(season.pk, form.version())
    _keep(teacher, form)
    return redirect("dashboard", code)


def _keep(teacher: Teacher, form: StepsForm) -> None:
    if form.cleaned_data["keep"]:
        setting_up.keep(teacher, form.version())
