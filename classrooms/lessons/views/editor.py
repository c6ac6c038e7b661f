"""The editor's page, and all that it sends. A library's lesson and one that has been set have the same."""

from collections import Counter
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from classrooms.accounts.access import (
    asker,
    browser_in,
    for_teacher,
    own_season,
    read_or_ask,
    with_browser,
)
from classrooms.common.limits import NEW_GAMES, Limit
from classrooms.common.refusals import Malformed, Refused
from classrooms.common.sent import read
from classrooms.coursework.step_kinds import kinds_for
from classrooms.lessons import rehearsal
from classrooms.lessons.document import Lesson
from classrooms.lessons.editor import changes, playing, running, saving
from classrooms.lessons.editor.changes import Outcome
from classrooms.lessons.editor.controls import Controls
from classrooms.lessons.editor.drafts import Change, Draft, InLibrary, OfSeason
from classrooms.lessons.library import shelf
from classrooms.lessons.steps.play import Play
from classrooms.lessons.views.rehearsal import EDITOR
from classrooms.models import Teacher
from classrooms.room import other_classes
from games.contract import Json

EDITS = Limit("edits", 400, 20_000, gettext_lazy("Too many changes at once. Try again in a minute."))
_ID = forms.RegexField(r"^[a-z0-9][a-z0-9_-]*\Z", max_length=30)


def _draft(teacher: Teacher, pk: int = 0, code: str = "") -> Draft:
    if not code:
        return InLibrary(shelf.own(teacher, pk))
    season = own_season(teacher, code)
    if not season.lesson:
        raise Http404
    return OfSeason(season)


@read_or_ask
@ensure_csrf_cookie
@for_teacher
def edit(request: HttpRequest, teacher: Teacher, **which: Any) -> HttpResponse:
    draft = _draft(teacher, **which)
    if request.method != "POST":
        lesson, asked = draft.read(), request.GET.get("step")
        here = lesson.at(draft.season.step if draft.season else "").id
        context = _context(draft, lesson, here if asked is None else asked)
        context["others"] = other_classes.of(request, draft.season) if draft.season else []
        return render(request, "lessons/editor/page.html", context)
    EDITS.spend(str(teacher.pk), asker(request)[1])
    return JsonResponse(_answer(request, draft, request.POST))


def _answer(request: HttpRequest, draft: Draft, sent: QueryDict) -> Json:
    save = saving.Save(sent)
    if sent.get("do") == "show":
        outcome = Outcome(draft.read(), sent.get("step", ""))
    else:
        outcome = draft.change(_change(draft, save))
    context = _context(draft, outcome.lesson, outcome.step)
    parts = ("top", "list", "checks", "tools", "panel", "where")
    return {
        "parts": {name: render_to_string(f"lessons/editor/{name}.html", context, request) for name in parts},
        "step": context["step"].id if context["step"] else "",
        "version": outcome.lesson.version,
        "said": outcome.said,
        "seen": saving.seen_of_play(outcome.lesson)
        if sent["do"] == "play" and not save.is_outdated
        else save.seen,
        "errors": save.errors,
        "outdated": save.is_outdated,
        "new": changes.new_id(),
    }


def _change(draft: Draft, save: saving.Save) -> Change:
    def id(name: str) -> str:
        return str(read(save.sent, **{name: _ID})[name])

    match save.sent.get("do"):
        case "step":
            return partial(save.step, spare_id=id("new"))
        case "heading":
            return save.heading
        case "play" if not draft.season:
            return partial(save.play, step=id("step"))
        case "add":
            return partial(changes.add, id=id("new"), kind=id("kind"), after=save.sent.get("after", ""))
        case "copy":
            return partial(changes.copy, id=id("new"), of=id("step"))
        case "up" | "down" as way:
            return partial(changes.move, id=id("step"), beside=id("beside"), later=way == "down")
        case "delete":
            return partial(changes.delete, id=id("step"))
        case "put-back":
            return partial(changes.put_back, id=id("step"))
        case "keep-notes":
            return partial(changes.keep_notes, id=id("step"))
    raise Malformed(_("That request was too large, or could not be read."))


def _context(draft: Draft, lesson: Lesson, id: str) -> dict[str, Any]:
    """Without a step, the panel has the lesson's heading."""
    step, season = next((one for one in lesson.steps if one.id == id), None), draft.season
    problems, answers = draft.problems(lesson), running.answered(season) if season else Counter[str]()
    context: dict[str, Any] = {
        "draft": draft,
        "season": season,
        "lesson": lesson,
        "step": step,
        "steps": [(one, problems.get(one.id), answers[one.id]) for one in lesson.taught],
        "deleted": [one for one in lesson.steps if one.skipped],
        "problems": problems,
        "own_problems": problems.get(id),
        "answers": answers[id],
        "is_changed": season and lesson != running.as_it_stands(season),
        "controls": Controls(step or lesson, lesson).all(),
        "seen": saving.seen_in(step or lesson),
        "kinds": [(kind.name, kind.label, kind.about) for kind in kinds_for(lesson.game).values()],
        "new": changes.new_id(),
    }
    if step and not step.skipped:
        context |= {
            "number": lesson.number(step),
            "before": lesson.beside(step, -1),
            "after": lesson.beside(step, 1),
        }
    if isinstance(step, Play):
        context |= {"play": playing.form_of(lesson), "games": playing.games()}
        context["seen_of_play"] = saving.seen_of_play(lesson)
    return context


@require_POST
@with_browser
@for_teacher
def rehearse(request: HttpRequest, teacher: Teacher, **which: Any) -> HttpResponse:
    """For the screen beside the steps, or with `whole` to go there."""
    draft, browser = _draft(teacher, **which), browser_in(request.COOKIES)
    lesson, id = draft.read(), request.POST.get("step", "")
    step = lesson.at("" if id not in (one.id for one in lesson.steps) else id)
    is_whole = "whole" in request.POST
    EDITS.spend(str(teacher.pk), asker(request)[1])
    season = rehearsal.show_again(browser, request.POST.getlist("shown")[:10], lesson, step)
    if not season:
        NEW_GAMES.spend(str(teacher.pk), asker(request)[1])
        season = rehearsal.begin(browser, lesson, lesson.at("") if is_whole else step)
    if is_whole:
        request.session[EDITOR] = f"{draft.url}?step={step.id}"
        return redirect("play", season.code)
    return JsonResponse({"code": season.code, "url": reverse("play", args=[season.code])})


@require_POST
@for_teacher
def update(request: HttpRequest, teacher: Teacher, code: str) -> HttpResponse:
    """What becomes of the draft of a lesson that has been set."""
    draft, version = OfSeason(own_season(teacher, code)), request.POST.get("version", "")
    if "keep" in request.POST:
        document = draft.read().to_json()
        if not shelf.same_as(teacher, document):
            shelf.create(teacher, document)
        messages.success(request, _("A copy is in your library."))
        return redirect(draft.url)
    if "discard" in request.POST:
        draft.discard(version)
        return redirect(draft.url)
    others = other_classes.following(request, draft.season)
    try:
        left = running.update(draft.season, others, version, request.POST.getlist("agreed"))
    except running.NeedsAgreement as asked:
        context = {"draft": draft, "season": draft.season, "touched": asked.touched, "version": version}
        return render(request, "lessons/editor/agree.html", context)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(draft.url)
    for other in left:
        text = _("%(name)s keeps its steps, as these changes can't work with what it has done.")
        messages.warning(request, text % {"name": other.classroom})
    return redirect(draft.url) if left else redirect("dashboard", code)
