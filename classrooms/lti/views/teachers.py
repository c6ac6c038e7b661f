"""A teacher's launch: their account, then the course's classes, then what the link opens."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classrooms.accounts.access import asker, posted
from classrooms.accounts.forms import NAME_TAKEN, AccountForm
from classrooms.common.limits import SIGN_UPS
from classrooms.common.refusals import Refused
from classrooms.lti import activities, addresses, courses, launches, members, results
from classrooms.lti.failures import TurnedAway
from classrooms.lti.forms import ClassesForm, PickForm, WhoForm, title_of
from classrooms.lti.messages import Message
from classrooms.models import Classroom, Student, Teacher
from classrooms.models.lti import Activity, Course, Launch, PlatformAccount
from classrooms.roster import sharing
from classrooms.roster.forms.classes import ClassForm

_SIGNING_IN = "lti_signing_in"


def enter(request: HttpRequest, launch: Launch, message: Message) -> HttpResponse:
    account = launch.platform.accounts.select_related("teacher").filter(user_id=message.user_id).first()
    if account is None:
        return _first_time(request, launch, message)
    teacher = account.teacher
    if sharing.is_locked_out(teacher):
        raise TurnedAway(_("Your account on this site is locked. Ask its administrator."))
    if request.user != teacher:
        if launch.teacher_id:
            # They have signed out since.
            raise launches.used()
        if teacher.administrator:
            # Whoever runs the platform can act as any of its users.
            messages.info(request, _("You administer this site, so it needs your password too."))
            return redirect_to_login(request.path)
        login(request, teacher)
    course = courses.of(launch.platform, message)
    is_first = Launch.objects.filter(pk=launch.pk, teacher=None).update(teacher=teacher)
    if course is None:
        return _link(request, launch, message, teacher)
    if is_first and courses.is_due(course):
        _read_list(request, course)
    # After the list, which lacks a school's managers.
    courses.let_teach(course, account)
    activity = None if message.return_url else activities.launched(course, message)
    if activity and activity.seasons.exists():
        return _open(request, launch, activity)
    return _pick(request, launch, message, teacher, course)


def _first_time(request: HttpRequest, launch: Launch, message: Message) -> HttpResponse:
    """Whoever happens to be signed in on this browser may be a colleague, so it takes a password."""
    if launch.teacher_id:
        raise launches.used()
    mine = {"platform": launch.platform, "user_id": message.user_id}
    if "sign_in" in request.POST:
        logout(request)
        request.session[_SIGNING_IN] = launch.nonce
        return redirect_to_login(request.path)
    user = request.user
    if isinstance(user, Teacher) and not user.sample and request.session.pop(_SIGNING_IN, "") == launch.nonce:
        PlatformAccount.objects.get_or_create(**mine, defaults={"teacher": user})
        return redirect(request.path)
    form = AccountForm(posted(request))
    if form.is_valid():
        SIGN_UPS.spend(*asker(request))
        teacher = form.save(commit=False)
        with suppress(IntegrityError):
            with transaction.atomic():
                teacher.save()
                PlatformAccount.objects.create(**mine, teacher=teacher)
            return redirect(request.path)
        form.add_error("username", NAME_TAKEN)
    return render(request, "lti/account.html", {"form": form, "platform": launch.platform})


def _link(request: HttpRequest, launch: Launch, message: Message, teacher: Teacher) -> HttpResponse:
    new = ClassForm(request.POST if "new" in request.POST else None, initial={"name": message.title})
    existing = ClassesForm(teacher, request.POST if "existing" in request.POST else None)
    if new.is_valid():
        course = courses.link_new_class(launch.platform, message, teacher, new.cleaned_data["name"])
        if course.members_url:
            _read_list(request, course)
        return redirect(request.path)
    if existing.is_valid():
        try:
            return _match(request, launch, message, list(existing.cleaned_data["classes"]))
        except Refused as refusal:
            existing.add_error(None, str(refusal))
    return render(request, "lti/link.html", {"message": message, "form": new, "existing": existing})


def _match(request: HttpRequest, launch: Launch, message: Message, classes: list[Classroom]) -> HttpResponse:
    """Nothing of the list is stored until the teacher has said who is who."""
    from classrooms.lti.wire import services

    people = services.people(launch.platform, message.members_url) if message.members_url else []
    listed = members.students_among(people)
    lines = members.lines(listed, Student.objects.filter(classroom__in=classes))
    form = WhoForm(lines, classes, request.POST if "settled" in request.POST or not lines else None)
    if form.is_valid():
        try:
            course = courses.link(launch.platform, message, classes, listed, form.settled())
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            if message.members_url:
                members.take_list(course, people)
            return redirect(request.path)
    context = {"form": form, "classes": classes, "open": form.rows(sure=False), "sure": form.rows(sure=True)}
    return render(request, "lti/who.html", context)


def _read_list(request: HttpRequest, course: Course) -> None:
    try:
        courses.read_list(course)
    except Refused as refusal:
        said = _("The course's list was not read. Students are still added when they open a link.")
        messages.warning(request, f"{said} {refusal}")


def _open(request: HttpRequest, launch: Launch, activity: Activity) -> HttpResponse:
    if "rest" in request.POST:
        activities.set_for_the_rest(activity)
        return redirect(request.path)
    seasons, lacking = list(activity.seasons), activities.lacking(activity)
    doubts = len(members.doubts(activity.course, list(activity.course.classes)))
    if len(seasons) == 1 and not (lacking or doubts or messages.get_messages(request)):
        launches.finish(launch)
        return redirect("dashboard", seasons[0].code)
    context = {"seasons": seasons, "lacking": lacking, "doubts": doubts, "title": title_of(seasons[0])}
    return render(request, "lti/open.html", {**context, "classroom": seasons[0].classroom})


def _pick(
    request: HttpRequest, launch: Launch, message: Message, teacher: Teacher, course: Course
) -> HttpResponse:
    form = PickForm(teacher, course, posted(request), message.lesson)
    if not form.is_valid():
        classes = list(course.classes)
        context = {"form": form, "course": course, "classes": classes, "classroom": classes[0]}
        context |= {
            "size": course.members.filter(left=False).count(),
            "doubts": len(members.doubts(course, classes)),
        }
        return render(request, "lti/pick.html", context)
    # A double click sets one lesson.
    if not Launch.objects.filter(pk=launch.pk).exclude(reply={"waits": True}).update(reply={"waits": True}):
        raise launches.used()
    try:
        return _picked(request, launch, message, course, form)
    finally:
        Launch.objects.filter(pk=launch.pk, reply={"waits": True}).update(reply={})


def _picked(
    request: HttpRequest, launch: Launch, message: Message, course: Course, form: PickForm
) -> HttpResponse:
    from classrooms.lti.wire import tokens

    data = form.cleaned_data
    if data["season"]:
        chosen = list(data["season"].in_all_classes().filter(classroom__in=course.classes))
    else:
        chosen = activities.set_lesson(course, data["lesson"], data["pace"])
    activity = activities.choose(course, message, chosen)
    if not message.return_url:
        return redirect(request.path)
    url, title, most = addresses.own(request, "lti-launch"), title_of(chosen[0]), results.most_of(chosen[0])
    signed = tokens.pick(
        launch.platform, message, url, title, most, activity=activity.key, lesson=data["what"]
    )
    reply = {"url": message.return_url, "token": signed}
    Launch.objects.filter(pk=launch.pk).update(reply=reply, message={})
    page = render(request, "lti/picked.html", {"title": title, "reply": None if launch.frame else reply})
    return addresses.opened_to(addresses.of(launch.platform), page)
