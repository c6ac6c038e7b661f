"""What the site stores, and a teacher's say over it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.models import Teacher
from classrooms.views.access import for_teacher


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy/privacy.html")


@require_safe
@for_teacher
def my_data(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    return render(request, "privacy/my_data.html")
