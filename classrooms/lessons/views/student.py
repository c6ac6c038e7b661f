"""A student's work in a step, with the class's evidence."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classrooms.accounts.access import asker, for_player, read_or_ask
from classrooms.common.limits import STUDENT_PAGES
from classrooms.common.refusals import Refused
from classrooms.common.sent import read
from classrooms.common.spreadsheets import csv_bytes, download
from classrooms.coursework import boxes
from classrooms.coursework.catalogue import listing_of
from classrooms.coursework.steps import Step
from classrooms.lessons import pacing, word_bank
from classrooms.lessons.views import showing
from classrooms.live.reading import stage_of
from classrooms.live.stage import Stage
from classrooms.models import Player


@read_or_ask
@for_player
def work(request: HttpRequest, player: Player, id: str) -> HttpResponse:
    """A POST is for the step's own script, or asks for computer classes."""
    season, step = player.season, showing.step_in(player.season, id)
    stage = _stage_at(request, player, step)
    if "act" in request.POST:
        return JsonResponse(step.act(stage, pacing.lesson_of(stage).taught, player, request.POST.dict()))
    if request.method == "POST":
        listing_of(season).evidence.ask_computers(season, for_teacher=False)
        return HttpResponse(status=204)
    if "table" in request.GET:
        return showing.table(request, season, step)
    if "image" in request.GET:
        return showing.image(request, season, step, player)
    if not step.work_template:
        raise Http404
    context = showing.context(request, season, step, player)
    if step.asks:
        own = boxes.of(player, season.prompts.get(key=step.id))
        context |= {"boxes": own, "word_bank": word_bank.offered(stage, step, player, own)}
    elif step.frames:
        context["word_bank"] = word_bank.offered(stage, step, player)
    return render(request, step.work_template, context)


@require_safe
@for_player
def data(request: HttpRequest, player: Player, id: str) -> HttpResponse:
    step = showing.step_in(player.season, id)
    stage = _stage_at(request, player, step)
    table = step.download(stage, showing.evidence_for(request, player.season, step))
    if table is None:
        raise Http404
    return download(f"{table.name}.csv", csv_bytes(table))


@require_POST
@for_player
def go(request: HttpRequest, player: Player) -> HttpResponse:
    STUDENT_PAGES.spend(*asker(request))
    sent = read(request.POST, seen=forms.SlugField(), to=forms.SlugField())
    pacing.go_alone(player, sent["seen"], sent["to"])
    return HttpResponse(status=204)


def _stage_at(request: HttpRequest, player: Player, step: Step) -> Stage:
    """Refuses a later step, whose evidence could help in the game, or with a prediction."""
    player.check_not_removed()
    STUDENT_PAGES.spend(*asker(request))
    stage = stage_of(player.season_id, player.season.stamp)
    if player.pk not in stage.players or step.id not in (one.id for one in pacing.reached(stage, player)):
        raise Refused(_("The lesson has not reached this step yet."))
    return stage
