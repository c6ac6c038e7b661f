"""Taking a teacher's picture, and showing it to those who may see its lesson."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from classrooms.accounts import substitutes
from classrooms.accounts.access import browser_in, for_teacher
from classrooms.coursework.steps import picture_address
from classrooms.lessons.library import pictures, shrinking
from classrooms.lessons.library.forms import uploaded
from classrooms.models import Player, Teacher
from classrooms.models.lessons import LessonPicture


@require_POST
@for_teacher
def upload(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    name = pictures.add(teacher, shrinking.shrunk(uploaded(request)))
    return JsonResponse({"picture": name, "address": picture_address(name)})


@require_safe
@cache_control(private=True, max_age=24 * 3600, immutable=True)
def show(request: HttpRequest, name: str) -> HttpResponse:
    picture = LessonPicture.objects.filter(name=name).first()
    if not (picture and _may_see(request, picture)):
        raise Http404
    return HttpResponse(bytes(picture.content), "image/jpeg")


def _may_see(request: HttpRequest, picture: LessonPicture) -> bool:
    browser = browser_in(request.COOKIES)
    if browser and Player.objects.filter(browser=browser, removed=False, season__pictures=picture).exists():
        return True
    if isinstance(request.user, Teacher) and pictures.of(request.user).filter(pk=picture.pk).exists():
        return True
    return substitutes.held(request.session).filter(season__pictures=picture).exists()
