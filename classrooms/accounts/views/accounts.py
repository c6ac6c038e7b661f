"""Getting into the teachers' side: making an account, signing in, and the sample teacher's link."""

from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from classrooms.accounts import substitutes, throttle
from classrooms.accounts.access import asker, posted
from classrooms.accounts.forms import NAME_TAKEN, AccountForm, SignInForm
from classrooms.common import installation
from classrooms.common.errors import explain
from classrooms.common.limits import SIGN_UPS
from classrooms.common.refusals import TooMany
from classrooms.models import Link, Teacher
from classrooms.models.accounts import SignUp


@never_cache
def first_account(request: HttpRequest, secret: str) -> HttpResponse:
    link = Link.find(Link.Purpose.FIRST_ACCOUNT, secret)
    if link is None or Teacher.objects.real().exists():
        return _used(request)
    return _new_account(request, link)


@never_cache
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    link = Link.find(Link.Purpose.INVITATION, secret)
    return _new_account(request, link) if link else _used(request)


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if not _anyone_may_sign_up():
        return explain(request, _("Accounts here are by invitation. Ask the administrator for a link."), 403)
    if request.method == "POST":
        SIGN_UPS.spend(*asker(request))
    return _new_account(request, None)


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    form, wanted = SignInForm(request, posted(request)), _wanted_page(request)
    if not form.is_bound:
        return _sign_in_page(request, form)
    username = request.POST.get("username", "")
    if not (username and request.POST.get("password")):
        return _sign_in_page(request, form)
    try:
        with throttle.attempt(request, username) as attempt:
            right = form.is_valid()
    except TooMany as refusal:
        unchecked = SignInForm(request, initial={"username": username})
        return _sign_in_page(request, unchecked, str(refusal))
    if not right:
        return _sign_in_page(request, form)
    attempt.delete()
    return enter(request, form.get_user(), wanted)


@require_safe
@never_cache
def demo(request: HttpRequest, secret: str) -> HttpResponse:
    link = Link.find(Link.Purpose.DEMO, secret)
    if not (link and link.teacher and link.season):
        expired = _("This sample link has expired. Run “%(command)s” for a new one.")
        return explain(request, expired % {"command": installation.command("demo")}, 404)
    login(request, link.teacher)
    return redirect("dashboard", link.season.code)


def enter(request: HttpRequest, teacher: Teacher, page: str = "") -> HttpResponse:
    login(request, teacher)
    return throttle.remember(redirect(page or "classes"), teacher.username)


def _anyone_may_sign_up() -> bool:
    """Never before the first account, which only the server's own link makes."""
    return SignUp.is_open() and Teacher.objects.real().exists()


def _new_account(request: HttpRequest, link: Link | None) -> HttpResponse:
    form = AccountForm(posted(request))
    first = link is not None and link.purpose == Link.Purpose.FIRST_ACCOUNT
    if form.is_valid():
        # Hashing the password is slow, so it comes before the transaction.
        teacher = form.save(commit=False)
        teacher.administrator = first
        try:
            with transaction.atomic():
                # Each start of the server prints another link for the first account. One use ends them all.
                if first and not Link.objects.filter(purpose=Link.Purpose.FIRST_ACCOUNT).delete()[0]:
                    return _used(request)
                if link and not first and not link.use_up():
                    return _used(request)
                teacher.save()
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            return enter(request, teacher)
    return render(request, "accounts/new.html", {"form": form, "first": first})


def _used(request: HttpRequest) -> HttpResponse:
    return explain(request, _("This link has been used, or has expired. Sign in, or ask for a new one."), 404)


def _wanted_page(request: HttpRequest) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    on_this_site = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if on_this_site and wanted.isprintable() and len(wanted) <= 500 else ""


def _sign_in_page(request: HttpRequest, form: SignInForm, refusal: str = "") -> HttpResponse:
    context = {
        "form": form,
        "refusal": refusal,
        "command": installation.command("password"),
        "next": _wanted_page(request),
        "no_accounts": not Teacher.objects.real().exists(),
        "sign_up": _anyone_may_sign_up(),
        "covered": substitutes.held(request.session).values_list("season__code", flat=True),
    }
    return render(request, "accounts/sign_in.html", context, status=TooMany.status if refusal else 200)
