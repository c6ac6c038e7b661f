"""Reading about a lesson, choosing it, and making it one's own."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from classrooms.accounts.access import for_teacher, own_season, posted, use_browser_zone
from classrooms.common import address
from classrooms.coursework.setting import assign
from classrooms.home_range.teaching.science import FACTS, NOT_NATURE
from classrooms.lessons import landscapes, pacing, setting_up
from classrooms.lessons.document import Lesson, built_in
from classrooms.lessons.forms import LessonForm, StepsForm
from classrooms.models import Teacher
from classrooms.room import other_classes


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    context = {"lessons": built_in().values(), "facts": FACTS, "not_nature": NOT_NATURE}
    return render(request, "lessons/guide.html", context)


@for_teacher
def new(request: HttpRequest, teacher: Teacher, key: str) -> HttpResponse:
    if key not in built_in():
        raise Http404
    kept = setting_up.kept(teacher, key)
    use_browser_zone(request)
    form = LessonForm(teacher, kept, posted(request), request.GET.getlist("class"))
    if not form.is_valid():
        context = {
            "form": form,
            "lesson": kept,
            "is_own": kept.is_adapted,
            "address": address.for_request(request),
        }
        return render(request, "lessons/set_up.html", context)
    _keep(teacher, form)
    return assign(request, form, landscapes.creating(form, form.lesson(), **form.details()))


@for_teacher
def edit(request: HttpRequest, teacher: Teacher, code: str) -> HttpResponse:
    season = own_season(teacher, code)
    if not season.lesson:
        raise Http404
    form = StepsForm(Lesson.of(season), posted(request))
    if not form.is_valid():
        context = {"form": form, "lesson": form.given, "season": season}
        context["others"] = other_classes.of(request, season)
        return render(request, "lessons/set_up.html", context)
    pacing.change(season.pk, form.lesson())
    for other in other_classes.following(request, season):
        if (theirs := form.for_another(Lesson.of(other), setting_up.done_in(other))) != Lesson.of(other):
            pacing.change(other.pk, theirs)
    _keep(teacher, form)
    return redirect("dashboard", code)


def _keep(teacher: Teacher, form: StepsForm) -> None:
    if form.cleaned_data["keep"]:
        setting_up.keep(teacher, form.lesson())
