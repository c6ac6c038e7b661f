"""Choosing a lesson, and looking after one's own and their pictures."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from classrooms.accounts import substitutes
from classrooms.accounts.access import browser_in, for_season, for_teacher
from classrooms.common.refusals import Refused
from classrooms.common.sent import Number, read
from classrooms.common.spreadsheets import download
from classrooms.coursework.steps import picture_address
from classrooms.coursework.words import shown
from classrooms.lessons.document import Lesson, blank, built_in
from classrooms.lessons.library import files, pictures, shelf, shrinking
from classrooms.lessons.library.forms import RenameForm, SendForm, uploaded
from classrooms.models import Player, Season, Teacher
from classrooms.models.coursework import QUESTION_LENGTH
from classrooms.models.lessons import LessonPicture, OwnLesson
from games.contract import Json


@require_safe
@for_teacher
def choose(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    return _choices(request, teacher)


def _choices(request: HttpRequest, teacher: Teacher, refusal: Refused | None = None) -> HttpResponse:
    context = {
        "lessons": built_in().values(),
        "own": shelf.listed(teacher),
        "chosen": request.GET.get("class", "")[:20],
        "refusal": refusal,
        "most_bytes": files.MOST_BYTES,
        "too_large": shrinking.too_large(),
    }
    return render(request, "lessons/library/choose.html", context, status=refusal.status if refusal else 200)


@require_POST
@for_teacher
def copy(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    """Of a built-in lesson, of one's own, or of nothing."""
    sent = read(request.POST, key=forms.CharField(required=False), own=Number(required=False))
    if sent["own"] is not None:
        document = shelf.own(teacher, sent["own"]).document
        document = {**document, "title": _copy_title(document)}
    elif sent["key"] in built_in():
        document = built_in()[sent["key"]].to_json()
    elif sent["key"]:
        raise Http404
    else:
        document = blank(_("New lesson")).to_json()
    lesson = shelf.same_as(teacher, document) or shelf.create(teacher, document)
    return redirect(reverse("edit-own-lesson", args=[lesson.pk], query=request.GET))


def _copy_title(document: Json) -> str:
    text = _("%(title)s (copy)")
    return text % {"title": shown(document["title"])[: QUESTION_LENGTH - len(text % {"title": ""})]}


@require_POST
@for_teacher
def import_file(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    try:
        lesson = files.keep(teacher, files.read(uploaded(request)))
    except Refused as refusal:
        return _choices(request, teacher, refusal)
    messages.success(request, _("The lesson is in your library."))
    return redirect("own-lesson", lesson.pk)


@require_safe
@for_teacher
def page(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    return _page(request, shelf.own(teacher, pk))


def _page(request: HttpRequest, own: OwnLesson, **bound: forms.Form) -> HttpResponse:
    lesson = Lesson.model_validate(own.document)
    problems = lesson.problems()
    context = {
        "own": own,
        "lesson": lesson,
        "steps": [(step, problems.get(step.id)) for step in lesson.taught],
        "is_ready": not problems,
        "renaming": RenameForm(initial={"title": str(lesson.title), "revision": own.revision}),
        "sending": SendForm(),
    }
    return render(request, "lessons/library/lesson.html", {**context, **bound})


@require_POST
@for_teacher
def rename(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    own, form = shelf.own(teacher, pk), RenameForm(request.POST)
    if not form.is_valid():
        return _page(request, own, renaming=form)
    # Our own title, left as it is, stays translated.
    if (title := form.cleaned_data["title"]) != shown(own.document["title"]):
        shelf.save(own, {**own.document, "title": title}, form.cleaned_data["revision"])
    return redirect("own-lesson", pk)


@require_POST
@for_teacher
def share(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    own, form = shelf.own(teacher, pk), SendForm(request.POST)
    if not form.is_valid():
        return _page(request, own, sending=form)
    shelf.share(own, colleague := form.cleaned_data["username"])
    messages.success(request, _("%(name)s has a copy, under Guided lessons.") % {"name": colleague.username})
    return redirect("own-lesson", pk)


@require_POST
@for_teacher
def delete(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    own = shelf.own(teacher, pk)
    shelf.delete(own, read(request.POST, revision=Number())["revision"])
    messages.success(request, _("“%(title)s” is deleted.") % {"title": shown(own.document["title"])})
    return redirect("lessons")


@require_safe
@for_teacher
def as_file(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    document = shelf.for_others(shelf.own(teacher, pk))
    return download(f"{files.name_for(document)}.json", files.write(document))


@require_safe
@for_teacher
def on_paper(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    lesson = Lesson.model_validate(shelf.own(teacher, pk).document)
    return render(request, "lessons/paper.html", {"lesson": lesson})


@require_safe
@for_season
def season_on_paper(request: HttpRequest, season: Season) -> HttpResponse:
    return render(request, "lessons/paper.html", {"lesson": Lesson.of(season)})


@require_POST
@for_teacher
def upload_picture(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    name = pictures.add(teacher, shrinking.shrunk(uploaded(request)))
    return JsonResponse({"picture": name, "address": picture_address(name)})


@require_safe
@cache_control(private=True, max_age=24 * 3600, immutable=True)
def picture(request: HttpRequest, name: str) -> HttpResponse:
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
