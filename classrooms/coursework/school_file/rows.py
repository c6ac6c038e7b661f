"""Which row of a school's file is whose."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from classrooms.coursework.school_file.columns import MAXIMUM, Columns
from classrooms.coursework.school_file.delimited import Delimited
from classrooms.coursework.school_file.sheets import MOST_BYTES, Sheet, too_large, too_many_rows
from classrooms.coursework.school_file.workbook import Workbook
from classrooms.models import Student
from classrooms.roster.matching import Index
from classrooms.roster.reading import Role, Roster, RosterError, Skip, read_roster
from classrooms.roster.reading.delimited import split_text
from classrooms.roster.reading.headings import (
    EMAIL_HEADINGS,
    HEADINGS,
    ID_HEADINGS,
    find_headings,
    heading_key,
    key,
    keys,
)
from classrooms.roster.reading.limits import Grid, too_many_students
from classrooms.roster.reading.loading import table_of
from classrooms.roster.reading.sections import joined
from classrooms.roster.reading.table import NAME_ROLES, Table

NEARLY_ALL = 0.8
"""Students come and go, so this term's sheet may name fewer of the class than last term's."""
_CLASS_HEADINGS = keys("section, class, period, group, groups, klas, stamklas, groep, sección, grupo")
_QUOTED_FIELD = re.compile(r'(?:^|[,;])"[^"]+"[,;]\S')


class Row(NamedTuple):
    number: int
    name: str
    ids: str
    """To tell namesakes apart."""


class Doubt(NamedTuple):
    student: Student
    likely: list[Row]


def open_sheets(
    upload: bytes, students: Sequence[Student] = (), others: Sequence[Student] = ()
) -> list[Sheet]:
    """Those that could be meant, the likeliest first. `others` are of classes that may have a sheet too."""
    if len(upload) > MOST_BYTES:
        raise too_large()
    is_workbook = upload.startswith((b"PK\3\4", b"PK\5\6"))
    sheets: list[Sheet]
    sheets, refusals = Workbook(upload).tabs() if is_workbook else ([Delimited(upload)], [])
    if len(sheets) == 1 and sheets[0].grid and not refusals:
        return sheets
    named = {sheet.name: _names_in(sheet.grid) for sheet in sheets if sheet.grid}
    listed = {name: _count_listed(students, index) for name, index in named.items()}
    of_all = {name: listed[name] + _count_listed(others, index) for name, index in named.items()}
    listed = listed if any(listed.values()) else of_all
    most = max(listed.values(), default=0)
    if not listed or (refusals and not most):
        raise refusals[0] if refusals else RosterError(_("The gradebook is empty."))

    def likeliness(sheet: Sheet) -> tuple[int, ...]:
        is_a_table = bool(find_headings(sheet.grid)), any(any(row[1:]) for row in sheet.grid.values())
        return listed[sheet.name] >= NEARLY_ALL * most, *is_a_table, sheet.is_open, listed[sheet.name]

    return sorted((one for one in sheets if of_all[one.name] or not most), key=likeliness, reverse=True)


def classes_in(sheet: Sheet, classes: Mapping[int, Sequence[Student]]) -> list[int]:
    """Those of which it names half or more. A name that two classes have tells nothing."""
    listed = _names_in(sheet.grid)
    ours = Index((one.name, key) for key, own in classes.items() for one in own)

    def is_there(own: Sequence[Student]) -> bool:
        names = [one.name for one in own]
        telling = [name for name in names if len(set(ours.whole(name))) == 1] or names
        found = sum(bool(listed.whole(name) or listed.partly(name)) for name in telling)
        return 2 * found >= len(telling) > 0

    return [key for key, own in classes.items() if is_there(own)]


def _names_in(grid: Grid) -> Index[str]:
    try:
        return Index((name, name) for name in read_roster(table_of(grid)).names)
    except RosterError:
        return Index([])


def _count_listed(students: Sequence[Student], index: Index[str]) -> int:
    """How many of them it names in full."""
    return sum(bool(index.whole(student.name)) for student in students)


@dataclass(frozen=True)
class SchoolFile:
    sheet: Sheet
    students: Sequence[Student]
    """Every class that it holds, whole. A classmate without marks may share a name too."""
    points: Mapping[int, float]
    """By student."""

    @cached_property
    def rows(self) -> list[Row]:
        grid = self.sheet.grid
        headings = grid[self._headings] if self._headings else []
        if _has_lines_in_one_cell(grid):
            raise RosterError(
                _("Whole lines of this file are in one cell. Use it as exported, not as Excel saved it.")
            )
        roster = self._read[1]
        # A class list may be laid out like these, but one column of marks can't serve them.
        if joined(grid).grid != grid:
            raise RosterError(_("The file holds tables with different columns. Keep one, and save it again."))
        if not grid.keys() >= set(roster.rows) or self._has_lists_side_by_side(headings):
            raise RosterError(_("The file has several students on one row. Give each a row of their own."))
        # One who has left may be our student, or a namesake to ask about.
        left = [(one.number, one.name) for one in roster.skipped if one.why is Skip.LEFT]
        places = [
            n for n, cell in enumerate(headings) if heading_key(cell) in (*ID_HEADINGS, *EMAIL_HEADINGS)
        ]

        of_class = [n for n, cell in enumerate(headings) if heading_key(cell) in _CLASS_HEADINGS]
        has_several = len({one.classroom_id for one in self.students}) > 1

        def ids(cells: list[str]) -> str:
            own, room = ([cells[n] for n in at if n < len(cells) and cells[n]] for at in (places, of_class))
            return ", ".join([*room[:has_several], *own[:2]])

        listed = sorted([*zip(roster.rows, roster.names, strict=True), *left])
        # A row “Max” under the headings is a student only where others go by one name too.
        is_a_name = not all(" " in name for _number, name in listed if key(name) not in MAXIMUM)
        labels = [
            n for n, name in listed[:3] if key(name) in MAXIMUM and not (key(name) == "max" and is_a_name)
        ]
        if len(labels) == len(listed):
            raise RosterError(_("The gradebook has headings, but no students below them."))
        return [Row(n, name, ids(grid[n])) for n, name in listed if n not in labels]

    @cached_property
    def columns(self) -> Columns:
        rows = [row.number for row in self.rows]
        names = [column.position - 1 for column in self._read[0].columns if column.role in NAME_ROLES]
        return Columns(self.sheet, self._headings, rows, names)

    @cached_property
    def sure(self) -> dict[int, Row]:
        """By student: the whole name is on one row, and is nobody else's."""
        found = {student.pk: self._index.whole(student.name) for student in self.students}
        claimed = Counter(row for rows in found.values() for row in rows)
        return {
            student.pk: rows[0]
            for student in self.students
            if len(rows := found[student.pk]) == 1 and claimed[rows[0]] == 1
        }

    @property
    def doubts(self) -> list[Doubt]:
        taken = set(self.sure.values())
        return [
            Doubt(
                one,
                [r for r in self._index.whole(one.name) or self._index.partly(one.name) if r not in taken],
            )
            for one in self.students
            if one.pk in self.points and one.pk not in self.sure
        ]

    @property
    def free_rows(self) -> list[Row]:
        """Those that no sure mark goes to."""
        taken = {row for student, row in self.sure.items() if student in self.points}
        return [row for row in self.rows if row not in taken]

    def _has_lists_side_by_side(self, headings: list[str]) -> bool:
        """A wide sheet may repeat its names on the right, and a second “Name” may be a parent's."""
        ours = Index((student.name, student.pk) for student in self.students)
        places = [n for n, cell in enumerate(headings) if heading_key(cell) in HEADINGS[Role.FULL]]
        return len(places) > 1 and any(
            len({(*ours.whole(row[n]),) for n in places if n < len(row)} - {()}) > 1
            for row in self.sheet.grid.values()
        )

    @cached_property
    def _read(self) -> tuple[Table, Roster]:
        try:
            table = table_of(self.sheet.grid)
            return table, read_roster(table)
        except RosterError as error:
            raise too_many_rows() if error.args == too_many_students().args else error from None

    @cached_property
    def _headings(self) -> int | None:
        return find_headings(self.sheet.grid)

    @cached_property
    def _index(self) -> Index[Row]:
        return Index((row.name, row) for row in self.rows)


def _has_lines_in_one_cell(grid: Grid) -> bool:
    """Excel does that to a CSV file with another separator than it expects."""
    alone = [row[0] for row in grid.values() if not any(row[1:])]
    if len(alone) == len(grid) and not find_headings(grid):
        lines = split_text("\n".join(alone))
        if (top := find_headings(lines)) and len(lines[top]) > 1:
            return True
    # Saved as CSV again, only the lines with quotes in them stay in one piece.
    return any(map(_QUOTED_FIELD.search, alone))
