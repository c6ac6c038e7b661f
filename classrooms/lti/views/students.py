"""A launch proves who a student is, exactly as their own key does."""

from dataclasses import replace

from django import forms
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classrooms.accounts.access import browser_in
from classrooms.common.refusals import Refused
from classrooms.common.sent import Number, read
from classrooms.lti import activities, courses, launches, members
from classrooms.lti.messages import Message, Role
from classrooms.models import Device, Season, Student
from classrooms.models.lti import Launch
from classrooms.roster import devices, joining, sequels


def enter(request: HttpRequest, launch: Launch, message: Message) -> HttpResponse:
    if message.role is Role.STUDENT and request.session.keys():
        # The browser is a child's now, so no teacher or substitute stays signed in on it.
        logout(request)
    course = courses.of(launch.platform, message)
    activity = course and activities.launched(course, message)
    seasons = list(activity.seasons) if activity else []
    if not (course and seasons):
        raise Refused(_("This link is not ready yet. Your teacher has to open it first."))
    answers = read(
        request.POST,
        **{name: Number(required=False) for name in ("classroom", "was_me", "partner_of")},
        **{name: forms.BooleanField(required=False) for name in ("alone", "name_was_used", "catches_up")},
    )
    chosen, alone = answers.pop("classroom"), answers.pop("alone")
    arrival = joining.Arrival(browser_in(request.COOKIES), "", **answers)
    if message.role is Role.TESTER:
        return _try_out(request, launch, seasons[0], arrival)
    if launch.member is None:
        raise launches.used()
    student = launch.member.student
    if not launch.member.placed and len(classes := course.classes.filter(archived=False).in_bulk()) > 1:
        if chosen not in classes:
            return render(request, "lti/join/which_class.html", {"classes": classes.values()})
        student = members.place(launch.member, classes[chosen])
    season = _theirs(student, seasons)
    here = list(season.players.filter(browser=arrival.browser, is_teacher=False).order_by("waits", "pk"))
    if here and not (alone or arrival.partner_of or any(one.student_id == student.pk for one in here)):
        context = {"players": here, "playing_as": " & ".join(one.name for one in here), "student": student}
        return render(request, "lti/join/shared.html", context)
    # They have said before that it is theirs.
    owned = season.players.filter(student=student, devices__knows_key=True).values_list("pk", flat=True)
    arrival = replace(arrival, key=student.key, was_me=arrival.was_me or owned.first())
    return _join(request, launch, season, arrival)


def _theirs(student: Student, seasons: list[Season]) -> Season:
    played = set(student.players.values_list("season", flat=True))
    own = [one for one in seasons if one.pk in played] or [
        one for one in seasons if one.classroom_id == student.classroom_id
    ]
    if not own:
        raise Refused(_("Your teacher has not set this for your class yet."))
    return own[0]


def _try_out(request: HttpRequest, launch: Launch, season: Season, arrival: joining.Arrival) -> HttpResponse:
    """As a teacher who plays along: in no list and no figure."""
    held = season.players.filter(browser=arrival.browser).first()
    if held and held.is_teacher:
        launches.finish(launch)
        return redirect("play", season.code)
    arrival = joining.Arrival(
        arrival.browser,
        _("Test student"),
        is_teacher=True,
        is_one_name=True,
        is_namesake=True,
        catches_up=True,
        replaces=held.pk if held else None,
    )
    return _join(request, launch, season, arrival)


def _join(request: HttpRequest, launch: Launch, season: Season, arrival: joining.Arrival) -> HttpResponse:
    shared = Device.objects.filter(player__season=season, browser=arrival.browser, shared=True)
    had_keys = list(shared.values_list("player", flat=True))
    try:
        player = joining.join(season, arrival)
    except joining.Question as question:
        if question.topic == "moved_on" and (sequel := sequels.next_season(season)):
            return _join(request, launch, sequel, arrival)
        if question.topic not in ("under_your_name", "catch_up"):
            raise Refused(_("This device is in use in that season. Sign it off first.")) from question
        players = [(one, one.team_seats.values_list("name", flat=True).last()) for one in question.players]
        context = {"season": season, "arrival": arrival, "players": players}
        return render(request, f"lti/join/{question.topic}.html", context)
    launches.finish(launch)
    if player and arrival.partner_of:
        new = devices.held_with(player).exclude(pk__in=had_keys).exclude(student=None)
        return render(request, "roster/join/paired.html", {"season": season, "players": new})
    return redirect("play", season.code)
