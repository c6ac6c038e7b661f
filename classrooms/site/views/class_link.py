"""A class's permanent link, as its students open it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from classrooms.accounts.access import asker, browser_in, read_or_ask, with_browser
from classrooms.common.limits import STUDENT_PAGES, WRONG_KEYS
from classrooms.models import Classroom, Player
from classrooms.roster import keys
from classrooms.site import class_link
from classrooms.site.class_link import Offer, Work

Lists = list[tuple[str, list[Work]]]
"""Under each student's name, as they may see it."""


class KeyForm(forms.Form):
    key = forms.CharField(max_length=30)


@read_or_ask
@with_browser
def page(request: HttpRequest, key: str) -> HttpResponse:
    classroom = get_object_or_404(Classroom, link_key=key, archived=False)
    offer = class_link.offer_of(classroom)
    context = {"classroom": classroom, "offer": offer}
    if request.method != "POST":
        lists = _held(request, classroom, offer)
        if offer.only_one and not any(one.marked for _name, work in lists for one in work):
            return redirect("join", offer.only_one.code)
        return render(request, "site/class_link.html", {**context, "lists": lists})
    form = KeyForm(request.POST)
    WRONG_KEYS.check(*asker(request))
    if form.is_valid() and (holder := keys.holder_among(classroom.students.all(), form.cleaned_data["key"])):
        STUDENT_PAGES.spend(*asker(request))
        lists = _opened_by(holder, offer)
        return render(request, "site/class_link.html", {**context, **form.cleaned_data, "lists": lists})
    WRONG_KEYS.count(*asker(request))
    form.add_error("key", _("That key is not one of this class. Check it, or ask your teacher for yours."))
    return render(request, "site/class_link.html", {**context, "form": form}, status=403)


def _held(request: HttpRequest, classroom: Classroom, offer: Offer) -> Lists:
    """Of whoever has this device: one student, or partners."""
    held = Player.objects.filter(season__classroom=classroom, student__classroom=classroom, removed=False)
    players = list(held.filter(browser=browser_in(request.COOKIES)).select_related("student"))
    if players:
        STUDENT_PAGES.spend(*asker(request))
    names = {player.student: player.name for player in players if player.student}
    return [
        (name, class_link.work_of(student, (one for one in players if one.student == student), offer))
        for student, name in names.items()
    ]


def _opened_by(holder: keys.Holder, offer: Offer) -> Lists:
    """A screen's key opens only what was played with it, and tells no more of the name than was typed."""
    student, theirs = holder.student, holder.student.players.filter(removed=False)
    if holder.key:
        players = list(student.players.filter(key=holder.key))
        return [(players[-1].name, class_link.work_of(student, players, offer))]
    # Of two under their name in one season the later stands, so the better proof goes last.
    return [(student.name, class_link.work_of(student, theirs.order_by("proof", "-pk"), offer))]
