"""The administrator adds, changes and removes platforms."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from classrooms.accounts.access import for_administrator, posted, read_or_ask
from classrooms.common.refusals import Refused
from classrooms.common.sent import read
from classrooms.lti import addresses
from classrooms.lti.failures import TurnedAway
from classrooms.lti.forms import PlatformForm, RegistrationForm
from classrooms.lti.views.door import refused_in_frame
from classrooms.models import Link, Teacher
from classrooms.models.lti import ID_LENGTH, Platform

LINK_LASTS = timedelta(hours=24)


@read_or_ask
@for_administrator
def overview(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    by_link = RegistrationForm(request.POST if "by_link" in request.POST else None, prefix="link")
    form = PlatformForm(request.POST if "by_hand" in request.POST else None)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("lti-platforms")
    context = {"platforms": Platform.objects.all(), "by_link": by_link, "form": form}
    context |= {name: addresses.own(request, f"lti-{name}") for name in ("login", "launch", "keys")}
    if by_link.is_valid():
        purpose, note = Link.Purpose.REGISTRATION, by_link.cleaned_data["address"]
        teacher.links_made.filter(purpose=purpose, note=note).delete()
        secret = Link.issue(purpose, LINK_LASTS, made_by=teacher, note=note)
        context["link"] = addresses.own(request, "lti-register", secret)
    return render(request, "lti/platforms.html", context)


@read_or_ask
@for_administrator
def platform(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    known = get_object_or_404(Platform, pk=pk)
    if "remove" in request.POST:
        known.delete()
        messages.success(request, _("The system has been removed. Its classes stay."))
        return redirect("lti-platforms")
    if "allow" in request.POST:
        allowed = read(request.POST, allow=forms.CharField(max_length=ID_LENGTH))["allow"]
        deployments = list(dict.fromkeys([*known.deployments, allowed]))
        Platform.objects.filter(pk=pk).update(deployments=deployments, refused_deployment="")
        return redirect("lti-platforms")
    form = PlatformForm(posted(request), instance=known)
    if not form.is_valid():
        return render(request, "lti/platform.html", {"form": form, "platform": Platform.objects.get(pk=pk)})
    known.save(update_fields=PlatformForm.Meta.fields)
    messages.success(request, _("Saved."))
    return redirect("lti-platforms")


@csrf_exempt
@never_cache
@read_or_ask
def register(request: HttpRequest, secret: str) -> HttpResponse:
    """The platform opens this in a frame, without cookies. The secret is the administrator's word."""
    link = Link.find(Link.Purpose.REGISTRATION, secret)
    try:
        if not (link and link.made_by and link.made_by.administrator):
            raise TurnedAway(_("This registration link has been used, or has expired. Make a new one."))
        text = forms.CharField(max_length=4000, required=False)
        sent = read(request.GET, openid_configuration=text, registration_token=text)
        context = {"source": addresses.origin(sent["openid_configuration"]), "address": link.note}
        if request.method == "POST" and context["source"]:
            context["done"] = _register(request, link, *sent.values()).name
    except Refused as refusal:
        return refused_in_frame(request, refusal)
    return addresses.opened_to(set(), render(request, "lti/register.html", context), framed_by={link.note})


def _register(request: HttpRequest, link: Link, configuration_url: str, token: str) -> Platform:
    from classrooms.lti.wire import registering

    new = registering.register(request, link.note, configuration_url, token)
    with transaction.atomic():
        if Platform.objects.filter(issuer=new.issuer, client_id=new.client_id).exists():
            raise TurnedAway(_("This system has been added already."))
        if not link.use_up():
            raise TurnedAway(_("This registration link has been used, or has expired. Make a new one."))
        new.save()
    return new
