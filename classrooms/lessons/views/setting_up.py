"""Reading about a lesson, and setting it for classes."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.accounts.access import for_teacher, posted, use_browser_zone
from classrooms.common import address
from classrooms.coursework.setting import assign
from classrooms.home_range.teaching.science import FACTS, NOT_NATURE
from classrooms.lessons.document import Lesson, built_in
from classrooms.lessons.forms import LessonForm
from classrooms.lessons.library import shelf
from classrooms.models import Teacher


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    context = {"lessons": built_in().values(), "facts": FACTS, "not_nature": NOT_NATURE}
    return render(request, "lessons/guide.html", context)


@for_teacher
def new(request: HttpRequest, teacher: Teacher, key: str) -> HttpResponse:
    if key not in built_in():
        raise Http404
    return _set_up(request, teacher, built_in()[key])


@for_teacher
def own(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    kept = shelf.own(teacher, pk)
    return _set_up(request, teacher, Lesson.model_validate(kept.document), own=kept)


def _set_up(request: HttpRequest, teacher: Teacher, lesson: Lesson, **context: object) -> HttpResponse:
    use_browser_zone(request)
    form = LessonForm(teacher, lesson, posted(request), request.GET.getlist("class"))
    if not form.is_valid():
        wrong = ((lesson.step(id), own) for id, own in lesson.problems().items())
        context["problems"] = [(lesson.number(step), step, own) for step, own in wrong]
        context |= {"form": form, "lesson": lesson, "address": address.for_request(request)}
        return render(request, "lessons/set_up.html", context)
    return assign(request, form, form.creating())
