"""Importing a roster: a list goes in, and only the preview's own form carries it on to the next step."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.accounts.access import asker, for_teacher, own_classroom
from classrooms.common.limits import READINGS
from classrooms.common.refusals import Refused
from classrooms.models import Classroom, Teacher
from classrooms.roster import importing
from classrooms.roster.reading import MAX_BYTES, Role, Roster, RosterError, Table, load_table, read_roster
from classrooms.roster.reading.limits import too_large


@for_teacher
def import_roster(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    room = own_classroom(teacher, pk)
    problem = ""
    if request.method == "POST":
        READINGS.spend(str(teacher.pk), asker(request)[1])
        try:
            return _preview_or_add(request, room, _table_in(request))
        except RosterError as error:
            problem = str(error)
    context = {"problem": problem, "pasted": request.POST.get("pasted", ""), "too_large": str(too_large())}
    return render(request, "roster/import.html", {"classroom": room, "most_bytes": MAX_BYTES, **context})


def _table_in(request: HttpRequest) -> Table:
    if "table" in request.POST:
        table, roles = Table.from_json(request.POST.get("table", "")), request.POST.getlist("role")
        return table if roles == [column.role for column in table.columns] else table.with_roles(roles)
    upload, pasted = request.FILES.get("file"), request.POST.get("pasted", "")
    if upload and pasted.strip():
        raise RosterError(_("Either paste the names or choose a file, not both."))
    if not (upload or pasted.strip()):
        raise RosterError(_("Paste the names, or choose a file."))
    return load_table(upload.read() if upload else pasted)


def _preview_or_add(request: HttpRequest, room: Classroom, table: Table) -> HttpResponse:
    shown = " ".join(column.role for column in table.columns)
    context: dict[str, object] = {"classroom": room, "table": table, "roles": Role.choices, "shown": shown}
    try:
        unsure = {row.number for row in table.rows if row.unsure}
        roster = read_roster(table.with_students(unsure))
        doubted = {*request.POST.get("offered", "").split(), *map(str, unsure)}
        unticked = doubted - set(request.POST.getlist("keep"))
        ticked = {
            row: name for row, name in zip(roster.rows, roster.names, strict=True) if str(row) not in unticked
        }
        # The button quotes the columns that its preview showed, so nothing unseen is ever added.
        if request.POST.get("add") == shown:
            added = importing.add(room, list(ticked.values()))
            said = ngettext(
                "The roster has %(count)d more name.", "The roster has %(count)d more names.", added
            )
            messages.success(request, said % {"count": added})
            return redirect("class", room.pk)
        context |= {"skipped": roster.skipped, "unsure": unsure, **_ticked_lines(room, roster, ticked)}
    except (RosterError, Refused) as error:
        context["problem"] = str(error)
    return render(request, "roster/import_preview.html", context)


def _ticked_lines(room: Classroom, roster: Roster, ticked: dict[int, str]) -> dict[str, object]:
    """A class without room for the whole list may have room for a part, so its rows stay on offer."""
    lines = {row: importing.Line(name) for row, name in zip(roster.rows, roster.names, strict=True)}
    found: dict[str, object] = {"ticked": ticked, "offered": " ".join(map(str, roster.rows)), "lines": lines}
    try:
        found["plan"] = plan = importing.plan(room, list(ticked.values()))
        lines.update(zip(ticked, plan.lines, strict=True))
    except Refused as error:
        found["problem"] = str(error)
    return found
