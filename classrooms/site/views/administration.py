"""The administrator's pages: who has an account, and who may make one."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from classrooms.accounts import handing_over, teachers
from classrooms.accounts.access import for_administrator, posted
from classrooms.accounts.forms import InvitationForm
from classrooms.common import address
from classrooms.common.limits import PASSWORD_CHECKS
from classrooms.common.refusals import Refused
from classrooms.common.sent import checked, read
from classrooms.data.forms import PasswordForm
from classrooms.data.privacy import deleting
from classrooms.models import Link, Teacher
from classrooms.models.accounts import SignUp
from classrooms.roster import ordering


@require_safe
@for_administrator
def overview(request: HttpRequest, administrator: Teacher) -> HttpResponse:
    context = {
        "teachers": sorted(Teacher.objects.real(), key=lambda one: ordering.alphabetical(one.username)),
        "invitations": Link.unexpired(Link.Purpose.INVITATION).order_by("pk"),
        "form": InvitationForm(),
        "sign_up": SignUp.is_open(),
        "ticket": handing_over.new_ticket(),
    }
    return render(request, "site/teachers.html", context)


@require_http_methods(["GET", "POST"])
@for_administrator
def invite(request: HttpRequest, administrator: Teacher) -> HttpResponse:
    note = checked(InvitationForm(request.POST))["note"]
    return _hand_over(request, Link.Purpose.INVITATION, partial(teachers.invite, administrator, note))


@require_POST
@for_administrator
def withdraw_invitation(request: HttpRequest, administrator: Teacher, pk: int) -> HttpResponse:
    if Link.objects.filter(purpose=Link.Purpose.INVITATION, pk=pk).delete()[0]:
        messages.success(request, _("The invitation no longer works."))
    else:
        messages.warning(request, _("That invitation had already been used or withdrawn."))
    return redirect("teachers")


@require_POST
@for_administrator
def allow_sign_up(request: HttpRequest, administrator: Teacher) -> HttpResponse:
    SignUp.set_open(on := _switch(request))
    messages.success(request, _("Sign-up is open.") if on else _("Sign-up is closed."))
    return redirect("teachers")


@require_safe
@for_administrator
def colleague(request: HttpRequest, administrator: Teacher, pk: int) -> HttpResponse:
    context = {"teacher": _other(administrator, pk), "ticket": handing_over.new_ticket()}
    return render(request, "site/teacher.html", context)


@require_http_methods(["GET", "POST"])
@for_administrator
def reset_link(request: HttpRequest, administrator: Teacher, pk: int) -> HttpResponse:
    teacher = _other(administrator, pk)
    return _hand_over(request, Link.Purpose.RESET, partial(teachers.reset_link, teacher, administrator))


@require_POST
@for_administrator
def role(request: HttpRequest, administrator: Teacher, pk: int) -> HttpResponse:
    teachers.set_administrator(_other(administrator, pk), _switch(request))
    messages.success(request, _("Saved."))
    return redirect("teacher", pk)


@require_POST
@for_administrator
def lock(request: HttpRequest, administrator: Teacher, pk: int) -> HttpResponse:
    teachers.lock(_other(administrator, pk))
    return redirect("teacher", pk)


@for_administrator
def delete(request: HttpRequest, administrator: Teacher, pk: int) -> HttpResponse:
    """Otherwise the students of a teacher who has left would stay on the site for ever."""
    teacher, form = _other(administrator, pk), PasswordForm(administrator, posted(request))
    if teacher.has_usable_password():
        raise Refused(_("Only an account that is locked out can be deleted here."))
    if form.is_bound:
        PASSWORD_CHECKS.spend(request.session.session_key or "", str(administrator.pk))
    if not form.is_valid():
        return render(request, "data/delete_teacher.html", {"teacher": teacher, "form": form})
    deleting.delete_account(teacher)
    messages.success(request, _("The account has been deleted."))
    return redirect("teachers")


def _other(administrator: Teacher, pk: int) -> Teacher:
    """Never themselves: the site keeps an administrator, and a borrowed session can't reset a password."""
    if pk == administrator.pk:
        raise Refused(_("This is your own account. Only another administrator can change it here."))
    return get_object_or_404(Teacher.objects.real(), pk=pk)


def _switch(request: HttpRequest) -> bool:
    choice = forms.ChoiceField(choices=[("on", "on"), ("off", "off")])
    return bool(read(request.POST, state=choice)["state"] == "on")


def _hand_over(request: HttpRequest, purpose: Link.Purpose, make: Callable[[str], str]) -> HttpResponse:
    """Only a digest is stored, so no page but this one, with its ticket, can show the link."""
    ticket = request.GET.get("ticket") or handing_over.new_ticket()
    secret = handing_over.secret_for(request.session, request.path, ticket)
    if request.method == "POST" and not handing_over.was_made(request.session, secret):
        handing_over.note_made(request.session, make(secret))
    link = Link.find(purpose, secret)
    if link is None:
        messages.warning(request, _("That link can no longer be shown. Make a new one if you need it."))
        return redirect("teachers")
    site = address.for_request(request)
    shown = site.url + reverse(purpose.value, args=[secret])
    context = {"link": shown, "address": site, "teacher": link.teacher, "note": link.note}
    return render(request, "accounts/hand_over.html", context)
