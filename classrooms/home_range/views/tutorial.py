"""The tutorial, which anyone may play and which stores nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.common.sent import Number, read
from classrooms.home_range.screens import tutorial as lessons


@require_safe
def tutorial(request: HttpRequest) -> HttpResponse:
    step = min(read(request.GET, step=Number(required=False))["step"] or 1, len(lessons.LESSONS))
    scene = lessons.scene(lessons.LESSONS[step - 1], request.GET.get("move", ""))
    template = "home_range/lesson.html" if request.headers.get("HX-Request") else "home_range/tutorial.html"
    response = render(request, template, {**scene, "step": step, "steps": len(lessons.LESSONS)})
    response["Vary"] = "HX-Request"
    return response
