"""The three ways into a race: on one device, with friends, and as a class. And the board on paper."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classrooms.accounts.access import asker, browser_in, for_teacher, own_classroom, posted, with_browser
from classrooms.common.limits import NEW_GAMES
from classrooms.common.refusals import Refused
from classrooms.coursework import seasons
from classrooms.coursework.setting import AssignmentForm, assign
from classrooms.live import practice, tables
from classrooms.models import Classroom, Season, Teacher
from classrooms.race import RACE
from classrooms.race.forms import CodeForm, OneDeviceForm
from classrooms.race.practice import race_on_one_device, race_with_friends
from classrooms.race.screens import board
from classrooms.room.rules import rules_page
from classrooms.roster import sizes
from classrooms.roster.finding import season_with


@with_browser
def start(request: HttpRequest) -> HttpResponse:
    form = OneDeviceForm(posted(request))
    if not form.is_valid():
        races = [game for game in practice.unfinished(browser_in(request.COOKIES)) if game.game == RACE]
        return render(request, "race/start.html", {"form": form, "code_form": CodeForm(), "games": races})
    NEW_GAMES.spend(*asker(request))
    season = race_on_one_device(browser_in(request.COOKIES), **form.cleaned_data)
    return redirect("play", season.code)


@require_POST
@with_browser
def with_friends(request: HttpRequest) -> HttpResponse:
    NEW_GAMES.spend(*asker(request))
    return redirect("play", race_with_friends(browser_in(request.COOKIES)).code)


@with_browser
def join(request: HttpRequest, code: str = "") -> HttpResponse:
    """Opening the link seats nobody and looks nothing up: chat apps open links to preview them."""
    form, status = CodeForm(posted(request), initial={"code": code}), 200
    if form.is_valid():
        try:
            return _let_in(request, form.cleaned_data["code"])
        except Refused as refusal:
            form.add_error("code", str(refusal))
            status = refusal.status
    return render(request, "race/join.html", {"code_form": form}, status=status)


@require_POST
@for_teacher
def for_class(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """One click. Its few settings are on the dashboard, where the teacher sees who has come."""
    classroom = own_classroom(teacher, pk)
    if classroom.archived:
        raise Refused(_("This class is archived. Bring it back first."))
    sizes.check_room_for_season(classroom)
    return redirect("dashboard", _create(classroom).code)


@for_teacher
def for_classes(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    form = AssignmentForm(teacher, posted(request))
    if not form.is_valid():
        return render(request, "race/set_up.html", {"form": form})
    return assign(request, form, _create)


def _create(classroom: Classroom, **together: object) -> Season:
    details = {"title": _("Save the Turtle"), "table_size": tables.USUAL, "more_tries": True}
    return seasons.create(classroom, RACE, {}, "", seasons.secret_seed(), **details, **together)


@require_safe
def paper_board(request: HttpRequest) -> HttpResponse:
    return render(request, "race/paper.html", board.backdrop())


def _let_in(request: HttpRequest, typed: str) -> HttpResponse:
    season = season_with(request, typed)
    if season is None:
        raise Refused(_("No game has that code. Check it with your friend and try again."))
    if season.classroom_id:
        return redirect("join", season.code)
    practice.join_friends(season, browser_in(request.COOKIES))
    return redirect("play", season.code)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return rules_page(request, RACE)
