"""The way in for students: a code and a name."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from classrooms.accounts.access import (
    asker,
    browser_in,
    for_player,
    read_or_ask,
    teaches,
    typed_here,
    with_browser,
)
from classrooms.common import codes
from classrooms.common.limits import WRONG_KEYS
from classrooms.common.refusals import Refused, TooMany
from classrooms.common.sent import Number, read
from classrooms.live import practice, sql, teams
from classrooms.models import Claim, Classroom, Player, Season
from classrooms.roster import devices, joining, sequels
from classrooms.roster.finding import season_with
from classrooms.roster.forms.joining import BETWEEN_NAMES, JoinForm
from classrooms.roster.views import pairs

_held = sql.prepared(
    lambda code, browser: Player.objects.filter(
        season__code=code, season__classroom__isnull=False, browser=browser
    ).order_by("waits")
)
_claims = sql.prepared(
    lambda code, browser: Claim.objects.filter(player__season__code=code, browser=browser).select_related(
        "player__season"
    )
)
_a_class_picks_names = sql.prepared(
    lambda: Classroom.objects.filter(picks_names=True).values_list("pk").order_by()[:1]
)


@with_browser
def join(request: HttpRequest, code: str = "") -> HttpResponse:
    if request.method != "POST":
        return _blank_form(request, code) if code else _bare_form(request)
    form = JoinForm(request.POST)
    if form.is_valid():
        try:
            return _let_in(request, form)
        except Refused as refusal:
            form.add_error("key" if isinstance(refusal, joining.WrongKey) else "code", str(refusal))
            return _form_again(request, form, refusal.status)
    return _form_again(request, form)


@require_safe
@with_browser
def with_key(request: HttpRequest) -> HttpResponse:
    code = codes.normalised(request.GET.get("code", ""))
    return render(request, "roster/join/key.html", {"form": JoinForm(initial={"code": code}), "code": code})


@require_safe
@with_browser
def wait(request: HttpRequest, code: str) -> HttpResponse:
    """Until the teacher has answered whether this device may take over a turtle."""
    browser = browser_in(request.COOKIES)
    claim = _claim(code, browser)
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204) if claim else HttpResponseClientRedirect(reverse("wait", args=[code]))
    if not claim and _holder(code, browser):
        return redirect("play", code)
    host = _holder(code, browser) if claim and claim.as_partner else None
    context = {"code": code, "claim": claim, "form": JoinForm(), "arrival": {"partner_of": host and host.pk}}
    return render(request, "roster/join/wait.html", context)


@read_or_ask
@for_player
def sign_off(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method != "POST":
        context = {"player": player, "season": player.season, "shared": devices.is_shared(player)}
        return render(
            request, "roster/join/sign_off.html", {**context, "playing_as": _names(devices.held_with(player))}
        )
    # An old tab must not sign off whoever has the device now.
    here = devices.held_with(player).in_bulk()
    if read(request.POST, player=Number())["player"] in here:
        for one in here.values():
            devices.sign_off(one)
        messages.success(request, _("You are signed off."))
    return redirect("join")


def _holder(code: str, browser: str) -> Player | None:
    return next(iter(_held(code, browser)), None)


def _names(players: Iterable[Player]) -> str:
    return " & ".join(player.name for player in players)


def _claim(code: str, browser: str) -> Claim | None:
    return next(iter(_claims(code, browser)), None)


def _bare_form(request: HttpRequest) -> HttpResponse:
    """It says nothing of whom the device holds."""
    code = codes.normalised(request.GET.get("code", ""))
    return render(request, "roster/join/form.html", {"form": JoinForm(initial={"code": code}), "code": code})


def _blank_form(request: HttpRequest, typed: str) -> HttpResponse:
    code, browser = codes.normalised(typed), browser_in(request.COOKIES)
    holder = _holder(code, browser)
    initial: dict[str, object] = {"code": code}
    if holder and request.GET.get("not") == str(holder.pk):
        initial["replaces"] = holder.pk
    context: dict[str, object] = {"form": JoinForm(initial=initial), "holder": holder, "code": code}
    if holder:
        context["playing_as"] = _names(devices.held_with(holder))
    else:
        context |= {"moved_to": devices.moved_to(code, browser), "claim": _claim(code, browser)}
    return render(request, "roster/join/form.html", {**context, "listed": _names_behind(request, code)})


def _form_again(request: HttpRequest, form: JoinForm, status: int = 200) -> HttpResponse:
    code = codes.normalised(form.data.get("code", ""))
    if form.data.get("partner_of") and (host := _holder(code, browser_in(request.COOKIES))):
        return pairs.page(request, host, form, status)
    template = "roster/join/key.html" if form.data.get("key") else "roster/join/form.html"
    return render(request, template, {"form": form, "code": code}, status=status)


def _names_behind(request: HttpRequest, code: str) -> list[str]:
    """Where a code in the address can show a roster, a wrong one counts as a guess."""
    if not (code and _a_class_picks_names()):
        return []
    try:
        season = season_with(request, code)
    except TooMany:
        return []
    return joining.names_to_pick(season) if season else []


def _let_in(request: HttpRequest, form: JoinForm) -> HttpResponse:
    answers = dict(form.cleaned_data)
    season = season_with(request, answers.pop("code"))
    if season is None:
        form.add_error("code", _("No season has that code. Check it on the board and try again."))
        return _form_again(request, form)
    browser = browser_in(request.COOKIES)
    if season.classroom_id is None:
        practice.join_friends(season, browser)
        return redirect("play", season.code)
    typed = typed_here(request, answers["name"])
    arrival = joining.Arrival(browser, is_teacher=teaches(request, season), typed=typed, **answers)
    return _arrive(request, season, arrival)


def _arrive(request: HttpRequest, season: Season, arrival: joining.Arrival) -> HttpResponse:
    holds = devices.use_of(season.pk, arrival.browser).holds if arrival.partner_of else []
    had_keys = [player.pk for device, player in holds if device.shared]
    try:
        player = _join(request, season, arrival)
    except joining.Question as question:
        context = {
            "season": season,
            "arrival": arrival,
            "form": JoinForm(),
            "players": [
                (player, player.team_seats.values_list("name", flat=True).last())
                for player in question.players
            ],
            "student": question.student,
            "typed_names": question.names,
            "others": BETWEEN_NAMES.join(filter(None, [*question.names[1:], arrival.others])),
            "playing_as": _names(question.players),
            "most": teams.MOST,
            "next_season": None if arrival.partner_of else sequels.next_season(season),
            "listed": joining.names_to_pick(season) if question.topic == "pick" else [],
        }
        return render(request, f"roster/join/{question.topic}.html", context)
    if player is None:
        return redirect("wait", season.code)
    name, _between, others = arrival.others.partition(BETWEEN_NAMES)
    if arrival.partner_of:
        # Only in this answer. Any address that showed a key would show it to the partner too.
        new = devices.held_with(player).exclude(pk__in=had_keys).exclude(student=None)
        context = {"season": season, "arrival": arrival, "players": new, "next_name": name}
        return render(request, "roster/join/paired.html", context)
    if name:
        typed = typed_here(request, name)
        partner = joining.Arrival(arrival.browser, name, partner_of=player.pk, others=others, typed=typed)
        try:
            return _arrive(request, season, partner)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("partners", season.code)
    return redirect("partners" if arrival.with_partner else "play", season.code)


def _join(request: HttpRequest, season: Season, arrival: joining.Arrival) -> Player | None:
    try:
        if arrival.key:
            WRONG_KEYS.check(*asker(request))
        return joining.join(season, arrival)
    except joining.WrongKey:
        WRONG_KEYS.count(*asker(request))
        raise
