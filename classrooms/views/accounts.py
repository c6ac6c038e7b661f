"""Getting into the teachers' side: the first account, signing in, and the sample teacher's link."""

from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from classrooms.forms.accounts import AccountForm
from classrooms.models import Link, Teacher
from classrooms.views.errors import explain


@never_cache
def first_account(request: HttpRequest, secret: str) -> HttpResponse:
    form = AccountForm(request.POST if request.method == "POST" else None)
    with transaction.atomic():
        if Teacher.objects.real().exists() or not Link.find(Link.Purpose.FIRST_ACCOUNT, secret):
            return explain(request, _("This link has been used, or has expired. Sign in instead."), 404)
        # Of two who send the form at once, only one finds a link to delete.
        if form.is_valid() and Link.objects.filter(purpose=Link.Purpose.FIRST_ACCOUNT).delete()[0]:
            form.instance.administrator = True
            login(request, form.save())
            return redirect("classes")
    return render(request, "accounts/first.html", {"form": form})


def sign_in(request: HttpRequest) -> HttpResponse:
    context = {"no_accounts": not Teacher.objects.real().exists()}
    view = LoginView.as_view(template_name="accounts/sign_in.html", extra_context=context)
    return view(request)  # type: ignore[return-value]


@require_safe
@never_cache
def demo(request: HttpRequest, secret: str) -> HttpResponse:
    link = Link.find(Link.Purpose.DEMO, secret)
    if not (link and link.teacher and link.season):
        return explain(request, _("This sample link has expired. Run “turtles demo” for a new one."), 404)
    login(request, link.teacher)
    return redirect("dashboard", link.season.code)
