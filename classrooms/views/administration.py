"""The administrator's pages: who has an account, and who may make one."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classrooms import address
from classrooms.accounts import teachers
from classrooms.forms.accounts import InvitationForm
from classrooms.forms.fields import checked, read
from classrooms.forms.privacy import PasswordForm
from classrooms.limits import PASSWORD_CHECKS
from classrooms.models import Link, Teacher
from classrooms.models.accounts import SignUp
from classrooms.privacy import deleting
from classrooms.refusals import Refused
from classrooms.views.access import for_administrator, posted


@require_safe
@for_administrator
def overview(request: HttpRequest, administrator: Teacher) -> HttpResponse:
    context = {
        "teachers": Teacher.objects.real().order_by("username"),
        "invitations": Link.unexpired(Link.Purpose.INVITATION).order_by("pk"),
        "form": InvitationForm(),
        "sign_up": SignUp.is_open(),
    }
    return render(request, "accounts/teachers.html", context)


@require_POST
@for_administrator
def invite(request: HttpRequest, administrator: Teacher) -> HttpResponse:
    note = checked(InvitationForm(request.POST))["note"]
    return _hand_over(request, "invitation", teachers.invite(administrator, note), note=note)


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
    return render(request, "accounts/teacher.html", {"teacher": _other(administrator, pk)})


@require_POST
@for_administrator
def reset_link(request: HttpRequest, administrator: Teacher, pk: int) -> HttpResponse:
    teacher = _other(administrator, pk)
    return _hand_over(request, "reset", teachers.reset_link(teacher, administrator), teacher=teacher)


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
        return render(request, "privacy/delete_teacher.html", {"teacher": teacher, "form": form})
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


def _hand_over(request: HttpRequest, route: str, secret: str, **context: object) -> HttpResponse:
    """Only a digest is stored, so this is the one time that the link can be shown."""
    site = address.for_request(request)
    link = site.url + reverse(route, args=[secret])
    return render(request, "accounts/hand_over.html", {"link": link, "address": site, **context})
