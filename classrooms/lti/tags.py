"""What other features' pages show of a course. Without one, they show nothing."""

from django import template
from django.conf import settings
from django.template.loader import render_to_string

from classrooms.lti import members, progress
from classrooms.models import Classroom, Season
from classrooms.models.lti import Course, Platform

register = template.Library()


@register.simple_tag
def has_platform() -> bool:
    return Platform.objects.exists()


@register.simple_tag
def may_add_platform() -> bool:
    """No platform can reach a laptop."""
    return bool(settings.PUBLIC_URL) or has_platform()


@register.simple_tag
def course_of(classroom: Classroom) -> str:
    course = Course.objects.select_related("platform").filter(sections__classroom=classroom).first()
    if course is None:
        return ""
    context = {"course": course, "classroom": classroom, "doubts": len(members.doubts(course, [classroom]))}
    return render_to_string("lti/for_class.html", context)


@register.simple_tag
def marks_sent(seasons: list[Season], only: str) -> str:
    if (found := progress.of(seasons)) is None:
        return ""
    shown = {"progress": found, "season": seasons[0], "only": only}
    return render_to_string("lti/progress.html", shown)
