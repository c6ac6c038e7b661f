"""Which row of a school's file is whose, and where the marks go."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from classrooms.models import Student
from classrooms.review.school_file.sheets import Sheet
from classrooms.roster.matching import Index
from classrooms.roster.reading import Role, RosterError, Skip, read_roster
from classrooms.roster.reading.delimited import split_text
from classrooms.roster.reading.headings import (
    EMAIL_HEADINGS,
    HEADINGS,
    ID_HEADINGS,
    find_headings,
    heading_key,
    key,
)
from classrooms.roster.reading.limits import Grid
from classrooms.roster.reading.loading import table_of
from classrooms.roster.reading.sections import joined

_READ_ONLY = re.compile(r"[(（][^\d()]+[)）]")
"""Canvas writes “(read only)”, in the teacher's language, under each of its totals."""
_QUOTED_FIELD = re.compile(r'(?:^|[,;])"[^"]+"[,;]\S')


class Row(NamedTuple):
    number: int
    name: str
    ids: str
    """To tell namesakes apart."""


class Doubt(NamedTuple):
    student: Student
    likely: list[Row]


def count_listed(students: Sequence[Student], grid: Grid) -> int:
    """How many of them these rows name in full."""
    try:
        index = Index((name, name) for name in read_roster(table_of(grid)).names)
    except RosterError:
        return 0
    return sum(bool(index.whole(student.name)) for student in students)


@dataclass(frozen=True)
class SchoolFile:
    sheet: Sheet
    students: Sequence[Student]
    """The whole class. A classmate without marks may share a name too."""
    points: Mapping[int, int]
    """By student."""

    @cached_property
    def rows(self) -> list[Row]:
        grid = self.sheet.grid
        headings = grid[self._headings] if self._headings else []
        if _has_lines_in_one_cell(grid):
            raise RosterError(
                _("Whole lines of this file are in one cell. Use it as exported, not as Excel saved it.")
            )
        roster = read_roster(table_of(grid))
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

        def ids(cells: list[str]) -> str:
            return ", ".join([cells[n] for n in places if n < len(cells) and cells[n]][:2])

        listed = sorted([*zip(roster.rows, roster.names, strict=True), *left])
        return [Row(n, name, ids(grid[n])) for n, name in listed]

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

    def column_named(self, heading: str) -> int | None:
        """Canvas puts its own number after an assignment's name."""
        same = re.compile(rf"'?{re.escape(heading)}(?: \(\d+\))?", re.IGNORECASE)
        cells = self.sheet.row(self._headings) if self._headings else []
        places = [n for n, cell in enumerate(cells) if same.fullmatch(cell.strip())]
        if not places:
            return None
        place = places[0]
        if len(places) > 1:
            raise RosterError(_("The file has several columns of that name. Choose another heading."))
        if heading_key(cells[place]) in ID_HEADINGS or not all(
            _is_a_mark(self.sheet.row(row.number)[place : place + 1]) for row in self.rows
        ):
            raise RosterError(
                _("The file's column of that name holds more than marks. Choose another heading.")
            )
        return place

    def filled(self, heading: str, out_of: int, answers: Mapping[int, int | None]) -> bytes:
        """`answers` has a row's number, or None, for each student in doubt."""
        rows = {student: row.number for student, row in self.sure.items() if student in self.points}
        rows |= {student: number for student, number in answers.items() if number}
        if twice := [number for number, count in Counter(rows.values()).items() if count > 1]:
            raise RosterError(
                _("Two students are on row %(row)s. Choose another for one of them.") % {"row": twice[0]}
            )
        cells: dict[int, str | int] = {number: self.points[student] for student, number in rows.items()}
        if (column := self.column_named(heading)) is not None:
            return self.sheet.filled(cells, column, is_new=False)
        above = [number for number in self.sheet.grid if number < self.rows[0].number]
        if top := self._headings or next(iter(above), None):
            # Each section of a report repeats the headings.
            cells |= {n: heading for n, row in self.sheet.grid.items() if row == self.sheet.grid[top]}
        if self._possible:
            cells[self._possible] = out_of
            totals = enumerate(self.sheet.row(self._possible))
            column = next((n for n, cell in totals if n and _READ_ONLY.fullmatch(cell)), None)
        return self.sheet.filled(cells, column, is_new=True)

    def _has_lists_side_by_side(self, headings: list[str]) -> bool:
        """A wide sheet may repeat its names on the right, and a second “Name” may be a parent's."""
        ours = Index((student.name, student.pk) for student in self.students)
        places = [n for n, cell in enumerate(headings) if heading_key(cell) in HEADINGS[Role.FULL]]
        return len(places) > 1 and any(
            len({(*ours.whole(row[n]),) for n in places if n < len(row)} - {()}) > 1
            for row in self.sheet.grid.values()
        )

    @cached_property
    def _headings(self) -> int | None:
        return find_headings(self.sheet.grid)

    @cached_property
    def _index(self) -> Index[Row]:
        return Index((row.name, row) for row in self.rows)

    @cached_property
    def _possible(self) -> int | None:
        """Canvas's row of points possible. In any language it says “(read only)” under each total."""
        has_id = self._headings and self.sheet.grid[self._headings][1:2] == ["ID"]
        for number, cells in self.sheet.grid.items():
            if (self._headings or 0) < number < self.rows[0].number:
                notes = Counter(filter(_READ_ONLY.fullmatch, self.sheet.row(number)))
                if key(cells[0]) == "pointspossible" or (has_id and max(notes.values(), default=0) > 1):
                    return number
        return None


def _has_lines_in_one_cell(grid: Grid) -> bool:
    """Excel does that to a CSV file with another separator than it expects."""
    alone = [row[0] for row in grid.values() if not any(row[1:])]
    if len(alone) == len(grid) and not find_headings(grid):
        lines = split_text("\n".join(alone))
        if (top := find_headings(lines)) and len(lines[top]) > 1:
            return True
    # Saved as CSV again, only the lines with quotes in them stay in one piece.
    return any(map(_QUOTED_FIELD.search, alone))


def _is_a_mark(cell: list[str]) -> bool:
    """Or empty, or excused. A name or a formula must never be written over."""
    return bool(re.fullmatch(r"[\d.,\s]{0,7}|-|EX|N/A", "".join(cell).strip(), re.IGNORECASE))
