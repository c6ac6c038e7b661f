"""What the marks will change in a school's file. The preview and the download both read it here."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from classrooms.common.numbers import rounded
from classrooms.coursework.school_file.columns import Column, is_empty, is_excused, number_in
from classrooms.coursework.school_file.rows import Row, SchoolFile
from classrooms.coursework.school_file.sheets import Filling
from classrooms.models import Student
from classrooms.roster.reading import RosterError

PLACES = 2
"""Canvas and Moodle show no more."""


class Change(NamedTuple):
    row: Row
    old: str
    new: Decimal | None
    """None empties the cell."""


class Leftover(NamedTuple):
    """A value that may be this student's mark, from a time when the teacher chose that row for them."""

    row: Row
    old: str
    student: Student
    is_theirs: bool | None
    """None if only the teacher can tell."""


def likely_maximum(file: SchoolFile, column: Column, out_of: int) -> Decimal | None:
    """What the column is out of. None if the file doesn't say, but gives reason to doubt that it is ours."""
    if column.maximum or column.is_new:
        return column.maximum or column.may_be_out_of or Decimal(out_of)
    numbers = (number_in(file.columns.text(row.number, column.place)) or 0 for row in file.rows)
    return None if column.may_be_out_of not in (None, out_of) or max(numbers) > out_of else Decimal(out_of)


@dataclass(frozen=True)
class Changes:
    file: SchoolFile
    column: Column
    out_of: int
    maximum: Decimal
    """The column's. Marks are scaled to it."""
    answers: Mapping[int, int | None]
    """A row's number, or None, for each student in doubt."""
    emptied: frozenset[int] = field(default_factory=frozenset)
    """The rows of the leftovers that the teacher wants gone."""

    def scaled(self, points: float) -> Decimal:
        return Decimal(str(rounded(points * float(self.maximum) / self.out_of, PLACES)))

    @property
    def replaced(self) -> list[Change]:
        """Every value that will be gone."""
        return [change for change in self._changes if not is_empty(change.old)]

    @property
    def excused(self) -> list[tuple[Row, str]]:
        """They have a mark from us, but the school's word stands."""
        return [
            (row, old) for row, old in self._held.items() if row.number in self._marks and is_excused(old)
        ]

    @property
    def unmarked(self) -> list[tuple[Row, str]]:
        """Each with what it keeps."""
        touched = {*self._marks, *self.emptied}
        return [
            (row, "" if is_empty(old) else old)
            for row, old in self._held.items()
            if row.number not in touched
        ]

    @cached_property
    def leftovers(self) -> list[Leftover]:
        """Nothing of a file is kept, so only its values can tell that a student has changed rows."""
        numbers = {row.number: number_in(old) for row, old in self._held.items()}
        of_classmates = set(self.file.sure.values())
        spare = [row for row, _old in self.unmarked if numbers[row.number] is not None]
        found: dict[Row, Leftover] = {}
        for student, likely in self.file.doubts:
            mark, chosen = self.scaled(self.file.points[student.pk]), self.answers[student.pk]
            there = numbers[chosen] if chosen else None
            for row in spare:
                is_same = numbers[row.number] == mark
                if row in likely and is_same:
                    is_theirs = True if chosen and there != mark else None
                elif row in likely:
                    is_theirs = None if chosen and there is None else False
                elif is_same and there != mark and row not in of_classmates:
                    is_theirs = None
                else:
                    continue
                if row not in found or is_theirs or found[row].is_theirs is False:
                    found[row] = Leftover(row, self._held[row], student, is_theirs)
        return sorted(found.values(), key=lambda one: one.row)

    def filled(self) -> bytes:
        columns, column = self.file.columns, self.column
        # Moodle takes a dash for no grade. In a new grade item, it would take an empty cell for one.
        nothing = "-" if columns.is_moodle else ""
        cells: dict[int, str | Decimal] = {}
        if column.is_new:
            cells |= dict.fromkeys(columns.rows, nothing) | dict.fromkeys(
                columns.heading_rows, column.heading
            )
        if number := columns.maximums:
            is_given = columns.text(number, column.place) or self.file.sheet.is_formula(number, column.place)
            if column.is_new or not is_given:
                cells[number] = self.maximum
        cells |= {row.number: nothing if new is None else new for row, _old, new in self._changes}
        # Moodle reads a decimal point in every language, and a comma only in some.
        filling = Filling(
            column.place,
            column.is_new,
            cells,
            max(columns.names),
            column.in_percent,
            needs_point=columns.is_moodle,
        )
        return self.file.sheet.filled(filling)

    @cached_property
    def _marks(self) -> dict[int, Decimal]:
        """By row."""
        rows = {student: row.number for student, row in self.file.sure.items() if student in self.file.points}
        rows |= {student: number for student, number in self.answers.items() if number}
        if twice := [number for number, count in Counter(rows.values()).items() if count > 1]:
            raise RosterError(
                _("Two students are on row %(row)s. Choose another for one of them.") % {"row": twice[0]}
            )
        return {number: self.scaled(self.file.points[student]) for student, number in rows.items()}

    @cached_property
    def _held(self) -> dict[Row, str]:
        text, column = self.file.columns.text, self.column
        return {row: "" if column.is_new else text(row.number, column.place) for row in self.file.rows}

    @cached_property
    def _changes(self) -> list[Change]:
        new = dict.fromkeys(self.emptied) | self._marks
        return [
            Change(row, old, new[row.number])
            for row, old in self._held.items()
            if row.number in new and not is_excused(old) and number_in(old) != new[row.number]
        ]
