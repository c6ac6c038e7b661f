"""The buttons of a teacher who tries a lesson as a student."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from classrooms.accounts.access import asker, for_player, read_or_ask
from classrooms.common.limits import STUDENT_PAGES
from classrooms.common.refusals import Refused
from classrooms.common.sent import Number, read
from classrooms.lessons import rehearsal
from classrooms.lessons.document import Lesson
from classrooms.live.practice import is_rehearsing
from classrooms.models import Player
from classrooms.room import pacer

EDITOR = "editor"
"""In the session: the address that they came from."""


@read_or_ask
@for_player
def steer(request: HttpRequest, player: Player) -> HttpResponse:
    """A GET leaves."""
    season = player.season
    if not is_rehearsing(season, player):
        raise Refused(_("Your teacher moves the class to the next step."))
    if request.method != "POST":
        return redirect(request.session.get(EDITOR, "lessons"))
    STUDENT_PAGES.spend(*asker(request))
    if "start" in request.POST:
        pacer.start(season.pk)
    elif "leg" in request.POST:
        rehearsal.play_out(season.pk, read(request.POST, leg=Number())["leg"])
    else:
        lesson, sent = Lesson.of(season), read(request.POST, seen=forms.SlugField(), to=forms.SlugField())
        if lesson.at(season.step).id == sent["seen"]:
            rehearsal.go(season.pk, lesson, lesson.at(sent["to"]))
    return HttpResponse(status=204)
