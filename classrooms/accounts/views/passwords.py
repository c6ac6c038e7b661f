"""A teacher's own account page, and the link that replaces a forgotten password."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from classrooms.accounts import teachers
from classrooms.accounts.access import for_teacher, posted
from classrooms.accounts.forms import ChangePasswordForm, NewPasswordForm
from classrooms.accounts.views.accounts import enter
from classrooms.common.errors import explain
from classrooms.common.limits import PASSWORD_CHECKS
from classrooms.models import Link, Teacher


@for_teacher
def account(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    form = ChangePasswordForm(teacher, posted(request))
    if form.is_bound:
        # A student may find the teacher's browser signed in, and guess from there.
        PASSWORD_CHECKS.spend(request.session.session_key or "", str(teacher.pk))
    if not form.is_valid():
        return render(request, "accounts/account.html", {"form": form})
    form.save(commit=False)
    teachers.save_password(teacher)
    update_session_auth_hash(request, teacher)
    messages.success(request, _("Your password is changed. Every other browser is signed out."))
    return redirect("account")


@never_cache
def reset(request: HttpRequest, secret: str) -> HttpResponse:
    link = Link.find(Link.Purpose.RESET, secret)
    if not (link and link.teacher):
        return _used(request)
    form = NewPasswordForm(link.teacher, posted(request))
    if not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form, "teacher": link.teacher})
    form.save(commit=False)
    with transaction.atomic():
        if not link.use_up():
            return _used(request)
        teachers.save_password(link.teacher)
    response = enter(request, link.teacher)
    messages.success(request, _("Your password is changed. Every other browser is signed out."))
    return response


def _used(request: HttpRequest) -> HttpResponse:
    return explain(request, _("This reset link has been used, or has expired. Ask for a new one."), 404)
