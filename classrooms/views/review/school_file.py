"""Marks into the school's own gradebook file. The browser keeps the file, and sends it with each request."""

from functools import partial
from hashlib import sha256
from pathlib import PurePosixPath

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from classrooms.forms.fields import NameField
from classrooms.models import Season
from classrooms.refusals import Refused
from classrooms.review import marks
from classrooms.review.school_file.filling import Doubt, SchoolFile, count_listed
from classrooms.review.school_file.sheets import open_sheet
from classrooms.review.spreadsheets import download
from classrooms.roster import students
from classrooms.roster.reading import MAX_BYTES, RosterError
from classrooms.roster.reading.limits import too_large
from classrooms.sent import read
from classrooms.views.access import asker, for_season
from classrooms.views.review.lab import read_or_ask
from classrooms.views.rosters import READINGS

LEFT_OUT = "none"


@read_or_ask
@for_season
def page(request: HttpRequest, season: Season) -> HttpResponse:
    scores = marks.scores(season)
    points = {student: score.points for student, score in scores.items() if score.is_whole}
    out_of = max((score.out_of for score in scores.values()), default=0)
    if request.method != "POST":
        context = {"season": season, "marked": len(points), "partly": len(scores) - len(points)}
        context |= {"out_of": out_of, "most_bytes": MAX_BYTES, "too_large": str(too_large())}
        return render(request, "marks/school_file.html", context)
    READINGS.spend(str(request.user.pk), asker(request)[1])
    if not points:
        raise Refused(_("There are no marks to put in it yet."))
    try:
        return _preview_or_file(request, season, points, out_of)
    except RosterError as error:
        if "download" in request.POST:
            raise Refused(str(error)) from error
        return render(request, "marks/matches.html", {"problem": str(error)})


def _preview_or_file(
    request: HttpRequest, season: Season, points: dict[int, int], out_of: int
) -> HttpResponse:
    if not (upload := request.FILES.get("file")):
        raise RosterError(_("Choose the file that you exported from your gradebook."))
    assert season.classroom is not None
    content, heading = upload.read(), read(request.POST, heading=NameField(label=_("Heading")))["heading"]
    everyone, _thrown_out = students.of_class(season.classroom)
    file = SchoolFile(open_sheet(content, partial(count_listed, everyone)), everyone, points)
    # An answer belongs to the file that it was asked about.
    stem, free = f"row-{sha256(content).hexdigest()[:8]}", file.free_rows
    allowed = {LEFT_OUT, *(str(row.number) for row in free)}

    def answer(doubt: Doubt) -> str:
        given = request.POST.get(f"{stem}-{doubt.student.pk}", "")
        if given in allowed:
            return given
        return str(doubt.likely[0].number) if "likely" in request.POST and len(doubt.likely) == 1 else ""

    asked = [(doubt, answer(doubt)) for doubt in file.doubts]
    unanswered = [doubt for doubt, given in asked if not given]
    if not unanswered:
        answers = {doubt.student.pk: None if given == LEFT_OUT else int(given) for doubt, given in asked}
        filled = file.filled(heading, out_of, answers) if "download" in request.POST else b""
        if filled:
            name = PurePosixPath(upload.name or "").stem[:80] or "gradebook"
            return download(f"{name}.{file.sheet.ending}", filled)
    elif "download" in request.POST:
        raise RosterError(
            _("Choose a row for %(name)s, or leave them out.") % {"name": unanswered[0].student.name}
        )
    chosen = [given for _doubt, given in asked if given not in ("", LEFT_OUT)]
    context = {
        "season": season,
        "sure": len(points) - len(asked),
        "asked": asked,
        "stem": stem,
        "rows": free,
        "unmarked": [row for row in free if str(row.number) not in chosen],
        "twice": next((number for number in chosen if chosen.count(number) > 1), None),
        "likely": sum(len(doubt.likely) == 1 for doubt in unanswered),
        "replaces": file.column_named(heading) is not None,
        "is_workbook": file.sheet.ending == "xlsx",
    }
    return render(request, "marks/matches.html", context)
