"""The table that a student's own chart is drawn from, by the version that the chart names."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classrooms.accounts.access import asker, for_player, for_season
from classrooms.common.limits import STUDENT_PAGES
from classrooms.common.refusals import Refused
from classrooms.common.sent import read
from classrooms.coursework.evidence import kept
from classrooms.home_range.lessons import chart_table
from classrooms.home_range.lessons.evidence import Evidence
from classrooms.models import Player, Season


@require_safe
@for_player
def for_a_student(request: HttpRequest, player: Player) -> HttpResponse:
    """A version can't be guessed, and only a step that they have reached tells them one."""
    STUDENT_PAGES.spend(*asker(request))
    player.check_not_removed()
    return _table(request, player.season)


@require_safe
@for_season
def for_the_teacher(request: HttpRequest, season: Season) -> HttpResponse:
    return _table(request, season)


def _table(request: HttpRequest, season: Season) -> HttpResponse:
    evidence = kept(season, read(request.GET, version=forms.SlugField(max_length=64))["version"])
    if not isinstance(evidence, Evidence):
        raise Refused(_("The data of this chart is not stored here."))
    return HttpResponse(chart_table.as_sent(evidence), "application/json")
