"""A student's work in a step, with the class's evidence."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classrooms.forms.lessons import ResponseForm
from classrooms.lessons import pacing, responses
from classrooms.lessons.steps import Doing, Step
from classrooms.lessons.unit import Version
from classrooms.live.reading import stage_of
from classrooms.models import Player
from classrooms.refusals import Refused
from classrooms.review.spreadsheets import csv_bytes, download
from classrooms.sent import checked, read
from classrooms.views.access import asker, for_player
from classrooms.views.lessons import showing
from classrooms.views.review import framing
from classrooms.views.review.asking import ANSWERS, check_writer, writer_of
from classrooms.views.review.debriefs import has_more_to_play
from classrooms.views.review.framing import STUDENT_PAGES
from classrooms.views.review.lab import read_or_ask


@read_or_ask
@for_player
def work(request: HttpRequest, player: Player, id: str) -> HttpResponse:
    season, step = player.season, showing.step_in(player.season, id)
    if request.method == "POST":
        return _save(request, player, step)
    _check_reached(request, player, step)
    names = showing.evidence_of(season).names if step.doing is Doing.WRITE else [step.chart]
    if "image" in request.GET:
        wanted = request.GET["image"]
        return framing.image(request, showing.evidence_of(season).chart(wanted) if wanted in names else None)
    context = showing.context(request, season, step, names)
    if step.is_answered:
        own = responses.own(player, step)
        context |= {"form": ResponseForm(step, names, own.texts), "own": own, "writer": writer_of(player)}
        context["closed"] = responses.why_closed(player, step)
    if step.doing is Doing.WRITE and names:
        context["columns"], context["rows"] = showing.evidence_of(season).table
        context["has_debrief"] = not has_more_to_play(player)
    return render(request, "lessons/work.html", context)


@require_safe
@for_player
def data(request: HttpRequest, player: Player, id: str) -> HttpResponse:
    step = showing.step_in(player.season, id)
    if step.doing is not Doing.WRITE:
        raise Http404
    _check_reached(request, player, step)
    return download("our-turtles.csv", csv_bytes(showing.evidence_of(player.season).file()))


@require_POST
@for_player
def go(request: HttpRequest, player: Player) -> HttpResponse:
    STUDENT_PAGES.spend(*asker(request))
    sent = read(request.POST, seen=forms.SlugField(), to=forms.SlugField())
    pacing.go_alone(player, sent["seen"], sent["to"])
    return HttpResponse(status=204)


def _check_present(player: Player) -> None:
    if player.removed:
        raise Refused(_("Your teacher has taken you out of this season."))


def _check_reached(request: HttpRequest, player: Player, step: Step) -> None:
    """A later step's evidence could help in the game, or with a prediction."""
    STUDENT_PAGES.spend(*asker(request))
    _check_present(player)
    stage = stage_of(player.season_id, player.season.stamp)
    steps = Version.of(stage.season).steps
    if player.pk not in stage.players or step not in steps[: steps.index(pacing.step_of(stage, player)) + 1]:
        raise Refused(_("The lesson has not reached this step yet."))


def _save(request: HttpRequest, player: Player, step: Step) -> HttpResponse:
    """In any step, as the class may have moved on while they typed."""
    ANSWERS.spend(*asker(request))
    _check_present(player)
    check_writer(request, player)
    if not step.is_answered:
        raise Http404
    form = ResponseForm(step, Version.of(player.season).lesson.charts, {}, request.POST)
    checked(form)
    responses.save(player, step, form.texts())
    return render(request, "review/saved.html")
