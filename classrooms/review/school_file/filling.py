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
from classrooms.roster.reading import RosterError, read_roster
from classrooms.roster.reading.headings import EMAIL_HEADINGS, ID_HEADINGS, find_headings, heading_key, key
from classrooms.roster.reading.loading import table_of

_READ_ONLY = re.compile(r"\([^\d()]+\)")
"""Canvas writes “(read only)”, in the teacher's language, under each of its totals."""


class Row(NamedTuple):
    number: int
    name: str
    ids: str
    """To tell namesakes apart."""


class Doubt(NamedTuple):
    student: Student
    likely: list[Row]


@dataclass(frozen=True)
class SchoolFile:
    sheet: Sheet
    students: Sequence[Student]
    """The whole class. A classmate without marks may share a name too."""
    points: Mapping[int, int]
    """By student."""

    @cached_property
    def rows(self) -> list[Row]:
        roster = read_roster(table_of(self.sheet.grid))
        headings = self.sheet.grid[self._headings] if self._headings else []
        places = [
            n for n, cell in enumerate(headings) if heading_key(cell) in (*ID_HEADINGS, *EMAIL_HEADINGS)
        ]

        def ids(cells: list[str]) -> str:
            return ", ".join([cells[n] for n in places if n < len(cells) and cells[n]][:2])

        return [
            Row(n, name, ids(self.sheet.grid[n])) for n, name in zip(roster.rows, roster.names, strict=True)
        ]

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
        place = next((n for n, cell in enumerate(cells) if same.fullmatch(cell.strip())), None)
        if place is not None and not all(
            map(_is_a_mark, (self.sheet.row(r.number)[place : place + 1] for r in self.rows))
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
            cells[top] = heading
        if self._possible:
            cells[self._possible] = out_of
            totals = enumerate(self.sheet.row(self._possible))
            column = next((n for n, cell in totals if n and _READ_ONLY.fullmatch(cell)), None)
        return self.sheet.filled(cells, column, is_new=True)

    @cached_property
    def _headings(self) -> int | None:
        return find_headings(self.sheet.grid)

    @cached_property
    def _index(self) -> Index[Row]:
        return Index((row.name, row) for row in self.rows)

    @cached_property
    def _possible(self) -> int | None:
        """Canvas's row of points possible, which it knows by those English words."""
        above = (item for item in self.sheet.grid.items() if item[0] < self.rows[0].number)
        return next((number for number, cells in above if key(cells[0]) == "pointspossible"), None)


def _is_a_mark(cell: list[str]) -> bool:
    """Or empty, or excused. A name or a formula must never be written over."""
    return bool(re.fullmatch(r"[\d.,\s]{0,7}|-|EX|N/A", "".join(cell).strip(), re.IGNORECASE))
