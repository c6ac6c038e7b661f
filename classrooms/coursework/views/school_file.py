"""Marks into the school's own gradebook file. The browser keeps the file, and sends it with each request."""

from dataclasses import replace
from decimal import Decimal
from hashlib import sha256
from itertools import chain
from pathlib import PurePosixPath

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from classrooms.accounts.access import asker, for_season, read_or_ask
from classrooms.common.fields import NameField
from classrooms.common.limits import READINGS
from classrooms.common.refusals import Refused
from classrooms.common.sent import read
from classrooms.common.spreadsheets import download
from classrooms.coursework.school_file.classes import Classes
from classrooms.coursework.school_file.columns import Column, number_in
from classrooms.coursework.school_file.filling import Changes, Leftover, likely_maximum
from classrooms.coursework.school_file.rows import Doubt, SchoolFile, classes_in, open_sheets
from classrooms.coursework.school_file.sheets import MOST_BYTES, Sheet, too_large
from classrooms.models import Season
from classrooms.room import other_classes
from classrooms.roster.reading import RosterError

LEFT_OUT, KEEP, EMPTY = "none", "keep", "empty"


@read_or_ask
@for_season
def page(request: HttpRequest, season: Season) -> HttpResponse:
    classes = Classes([season, *other_classes.of(request, season)])
    everyone = classes.marked(classes.students)
    if request.method != "POST":
        marked = len(everyone.scores)
        context = {"season": season, "seasons": classes.seasons, "out_of": everyone.out_of}
        context |= {"marked": marked, "without": len(everyone.students) - marked}
        context |= {"most_bytes": MOST_BYTES, "too_large": str(too_large())}
        return render(request, "coursework/school_file.html", context)
    READINGS.spend(str(request.user.pk), asker(request)[1])
    if not everyone.scores:
        raise Refused(_("There are no marks to put in it yet."))
    preview = _Preview(request, classes)
    try:
        name, content = preview.filled()
        if "download" in request.POST:
            if preview.open_questions:
                raise RosterError(preview.open_questions[0])
            return download(name, content)
    except RosterError as error:
        if "download" in request.POST:
            raise Refused(str(error)) from error
        preview.shown["problem"] = str(error)
    return render(request, "coursework/matches.html", preview.shown)


class _Preview:
    """It fills the file each time, so that it meets whatever would stop the download.

    An answer's field is named after all that it was asked about, so it never carries over to anything else.
    """

    def __init__(self, request: HttpRequest, classes: Classes) -> None:
        self.request, self.classes, self.out_of = request, classes, 0
        self.shown: dict[str, object] = {}
        """What was asked before a problem came up stays on the page, with its answers."""
        self.open_questions: list[str] = []
        self.stem = ""

    def filled(self) -> tuple[str, bytes]:
        if not (upload := self.request.FILES.get("file")):
            raise RosterError(_("Choose the file that you exported from your gradebook."))
        file = self._file(upload.read())
        answers = self._who_is_who(file)
        has_everyone = not self.open_questions
        self.shown["offered"] = file.columns.offered
        column = file.columns.find(read(self.request.POST, heading=NameField(label=_("Heading")))["heading"])
        self.shown["column"] = column
        maximum = self._maximum(file, column)
        changes = Changes(file, column, self.out_of, maximum or Decimal(self.out_of), answers)
        if maximum:
            changes = replace(changes, emptied=self._emptied(changes)) if has_everyone else changes
            seen = _digest(repr((column, maximum, changes.replaced)).encode())
            if self.request.POST.get("seen", seen) != seen:
                self.open_questions.append(_("This is not what the preview showed. Choose the file again."))
            self.shown |= {"changes": changes, "seen": seen, "is_scaled": maximum != self.out_of}
        name = PurePosixPath(upload.name or "").stem[:80] or "gradebook"
        return f"{name}.{file.sheet.ending}", changes.filled()

    def _file(self, content: bytes) -> SchoolFile:
        own, *others = self.classes.students.values()
        sheets, field = open_sheets(content, own, [*chain(*others)]), f"sheet-{_digest(content)}"
        sheet = next((one for one in sheets if one.name == self.request.POST.get(field)), sheets[0])
        self.shown |= {"sheet": sheet, "sheets": sheets, "sheet_field": field}
        self.stem = _digest(content + sheet.name.encode())
        marked = self.classes.marked(self._classes_in(sheet))
        if not marked.scores:
            raise RosterError(_("The classes that are ticked have no marks yet."))
        self.out_of = marked.out_of
        self.shown |= {"out_of": marked.out_of, "is_uneven": marked.is_uneven}
        return SchoolFile(sheet, marked.students, marked.points)

    def _classes_in(self, sheet: Sheet) -> list[int]:
        """A file of one class must not take the mark of a namesake in another, or ask where that class is."""
        seasons, field = self.classes.seasons, f"classes-{self.stem}"
        if len(seasons) == 1:
            return [seasons[0].pk]
        if field in self.request.POST:
            chosen = [one.pk for one in seasons if one.code in self.request.POST.getlist(field)]
        else:
            chosen = classes_in(sheet, self.classes.students) or [seasons[0].pk]
        self.shown |= {"classes": [(one, one.pk in chosen) for one in seasons], "classes_field": field}
        self.shown["class_names"] = {one.classroom_id: str(one.classroom) for one in seasons}
        return chosen

    def _who_is_who(self, file: SchoolFile) -> dict[int, int | None]:
        sent, stem, free = self.request.POST, f"row-{self.stem}", file.free_rows
        allowed = {LEFT_OUT, *(str(row.number) for row in free)}

        def answer(doubt: Doubt) -> str:
            given = sent.get(f"{stem}-{doubt.student.pk}", "")
            if given in allowed:
                return given
            return str(doubt.likely[0].number) if "likely" in sent and len(doubt.likely) == 1 else ""

        asked = [(doubt, answer(doubt)) for doubt in file.doubts]
        unanswered = [doubt for doubt, given in asked if not given]
        question = _("Choose a row for %(name)s, or leave them out.")
        self.open_questions += [question % {"name": doubt.student.name} for doubt in unanswered]
        self.shown |= {"sure": len(file.points) - len(asked), "asked": asked, "stem": stem, "rows": free}
        self.shown["likely"] = sum(len(doubt.likely) == 1 for doubt in unanswered)
        return {doubt.student.pk: int(given) if given.isdigit() else None for doubt, given in asked}

    def _maximum(self, file: SchoolFile, column: Column) -> Decimal | None:
        if column.maximum:
            return column.maximum
        field = f"out-of-{self.stem}-{'new' if column.is_new else column.place}"
        typed = self.request.POST.get(field)
        maximum = likely_maximum(file, column, self.out_of) if typed is None else number_in(typed)
        self.shown |= {"maximum_field": field, "maximum": typed or maximum or ""}
        if maximum and maximum > 0:
            return maximum
        self.open_questions.append(_("Say what the column “%(name)s” is out of.") % {"name": column.heading})
        return None

    def _emptied(self, changes: Changes) -> frozenset[int]:
        def asked(one: Leftover) -> tuple[Leftover, str, str]:
            chosen = changes.answers[one.student.pk]
            field = f"old-{self.stem}-{changes.column.place}-{one.row.number}-{chosen}"
            given = self.request.POST.get(field, "")
            usual = {True: EMPTY, False: KEEP, None: ""}[one.is_theirs]
            return one, field, given if given in (KEEP, EMPTY) else usual

        self.shown["leftovers"] = leftovers = [*map(asked, changes.leftovers)]
        question = _("Say whether row %(row)d keeps its mark.")
        self.open_questions += [
            question % {"row": one.row.number} for one, _f, given in leftovers if not given
        ]
        return frozenset(one.row.number for one, _field, given in leftovers if given == EMPTY)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:8]
