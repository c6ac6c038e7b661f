"""The teacher's buttons. Each answers with nothing: the change comes back as a push."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classrooms.accounts.access import button, for_season, switch, teaches, use_browser_zone
from classrooms.common.fields import NameField, WholeNumber
from classrooms.common.sent import Number, checked, read
from classrooms.live import pace, people, rematches, seating, tables
from classrooms.models import Device, Season
from classrooms.room import other_classes, pacer
from classrooms.room.forms import ClosingForm, HomeworkForm, PaceForm, TablesForm
from classrooms.roster import corrections, devices, disputes, requests


@button
def start(request: HttpRequest, season: Season) -> None:
    if request.POST.get("again"):
        rematches.at_every_table(season.pk)
    else:
        pacer.start(season.pk)


@button
def next_call(request: HttpRequest, season: Season) -> None:
    quoted = read(request.POST, match=Number(), round=Number())
    pace.next_call(season.pk, quoted["match"], quoted["round"])


@button
def pause(request: HttpRequest, season: Season) -> None:
    pace.set_paused(season.pk, switch(request))


@button
def end(request: HttpRequest, season: Season) -> None:
    pace.end(season.pk)


@button
def timing(request: HttpRequest, season: Season) -> None:
    for one in (season, *other_classes.not_started(other_classes.following(request, season))):
        if season.table_size:
            tables.configure(one.pk, **checked(TablesForm(request.POST)))
        else:
            pace.set_timing(one.pk, **checked(PaceForm(request.POST)))


@button
def homework(request: HttpRequest, season: Season) -> None:
    use_browser_zone(request)
    for one in (season, *other_classes.with_homework(other_classes.following(request, season))):
        # A date that is left alone stays each class's own.
        form = HomeworkForm(request.POST, initial={"closes_at": one.closes_at})
        pace.set_homework(one.pk, **checked(form))


@button
def reopen(request: HttpRequest, season: Season) -> None:
    use_browser_zone(request)
    pace.reopen(season.pk, **checked(ClosingForm(request.POST)))


@button
def lock(request: HttpRequest, season: Season) -> None:
    people.set_locked(season.pk, switch(request))


@button
def computers(request: HttpRequest, season: Season) -> None:
    count = WholeNumber(label=_("Computer turtles"), min_value=0, max_value=seating.SEASON_SIZE)
    if wanted := read(request.POST, count=count)["count"]:
        seating.add_computers(season.pk, wanted)
    else:
        seating.remove_computers(season.pk)


@button
def claim(request: HttpRequest, season: Season, pk: int) -> None:
    requests.answer(season.pk, pk, switch(request))


@button
def approve_all(request: HttpRequest, season: Season) -> None:
    shown = read(request.POST, claims=forms.RegexField(r"^[0-9]{1,15}( [0-9]{1,15})*$"))["claims"]
    requests.approve_all(season.pk, set(map(int, shown.split())))


@button
def settle(request: HttpRequest, season: Season, pk: int) -> None:
    ruling = forms.ChoiceField(choices=[(one.value, one.value) for one in disputes.Ruling])
    sent = read(request.POST, ruling=ruling, student=Number(required=False))
    player = get_object_or_404(season.players, pk=pk)
    disputes.settle(player, disputes.Ruling(sent["ruling"]), sent["student"])


@button
def let_in_more(request: HttpRequest, season: Season, pk: int) -> None:
    devices.let_in_more(get_object_or_404(Device, player__season=season, pk=pk))


@button
def remove_device(request: HttpRequest, season: Season, pk: int) -> None:
    devices.remove_all(get_object_or_404(Device, player__season=season, pk=pk), switch(request))


@button
def leave_out(request: HttpRequest, season: Season, pk: int) -> None:
    people.set_left_out(get_object_or_404(season.players, pk=pk), switch(request))


@button
def remove(request: HttpRequest, season: Season, pk: int) -> None:
    people.set_removed(get_object_or_404(season.players, pk=pk), switch(request))


@button
def edit_person(request: HttpRequest, season: Season, pk: int) -> None:
    player = get_object_or_404(season.players, pk=pk)
    ticked = forms.BooleanField(required=False)
    sent = read(request.POST, name=NameField(label=_("Name")), extra_time=ticked, new_turtle_name=ticked)
    table = read(request.POST, table=Number(required=False))["table"]
    if table is not None:
        tables.move(player, table)
    if sent["name"] not in (player.name, player.real_name):
        corrections.rename_player(player, sent["name"])
    if sent["new_turtle_name"]:
        people.rename_turtle(player)
    people.set_extra_time(player, sent["extra_time"])


@require_safe
@for_season
def person(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    player = get_object_or_404(season.players, pk=pk)
    context: dict[str, object] = {"season": season, "player": player, "seat": player.team_seats.last()}
    context["use"] = devices.use_of(season.pk, player.browser) if player.browser else None
    if (student := player.student) and teaches(request, season):
        context |= {"student": student, "has_more": student.on_roster or student.players.count() > 1}
    if season.table_size and not player.removed:
        context["tables"] = tables.open_tables(season)
    return render(request, "room/person_form.html", context)
