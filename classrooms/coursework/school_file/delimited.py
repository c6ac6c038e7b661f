"""A gradebook as CSV, given back with no other byte changed."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from classrooms.common.spreadsheets import as_text
from classrooms.coursework.school_file.sheets import (
    Filling,
    bounded_width,
    grid_of,
    not_a_gradebook,
    too_many_rows,
)
from classrooms.roster.reading.delimited import EXCEL_HINT, NO_SEPARATOR, separator_of
from classrooms.roster.reading.encoding import plain_text, text_and_encoding
from classrooms.roster.reading.limits import MAX_ROWS, RosterError

_EXCELS_WIDTH = 2**14
"""Up to here, a row may go on with empty fields."""
_WITH_DECIMALS = re.compile(r"-?\d+([.,])(?:\d\d?|\d{4,}) ?%?")
"""Before three digits, either mark may be for thousands."""


class Delimited:
    """It keeps each field as it was written, quotes and all, so that nothing else in the file changes."""

    name, ending, is_open = "", "csv", True

    def __init__(self, upload: bytes) -> None:
        try:
            read, self.encoding = text_and_encoding(upload)
            plain = plain_text(read)
        except RosterError as error:
            # Its first sentence says what the file is. The rest is advice about class lists.
            raise not_a_gradebook(str(error).split(". ")[0].rstrip(".") + ".") from None
        # This name for it keeps the mark at the file's start, and with it the order of the bytes.
        if self.encoding == "utf_16":
            self.encoding += "_be" if upload.startswith(b"\xfe\xff") else "_le"
        text = upload.decode(self.encoding)
        self.mark, text = ("\ufeff", text[1:]) if text.startswith("\ufeff") else ("", text)
        hint = EXCEL_HINT.match(plain)
        found = hint[1] if hint else separator_of(plain)
        self.separator = "," if found == NO_SEPARATOR else found
        self.is_one_column = found == NO_SEPARATOR
        # Excel writes a line for each row that was ever formatted, which can be a million.
        self.tail = re.sub(r"^[^\r\n]*", "", text[len(text.rstrip(f"{found}\r\n")) :])
        self.records, self.ends = _records(text.removesuffix(self.tail), found)
        self.skipped = 1 if hint else 0
        numbers = range(self.skipped + 1, len(self.records) + 1)
        self.grid = grid_of((number, self.row(number)) for number in numbers)
        filled = (n for number in self.grid for n, cell in enumerate(self.row(number), 1) if cell)
        self.width = bounded_width(max(filled, default=0))

    def row(self, number: int) -> list[str]:
        fields = (field.strip() for field in self.records[number - 1])
        return [f[1:-1].replace('""', '"') if len(f) > 1 and f[0] == f[-1] == '"' else f for f in fields]

    def is_formula(self, number: int, place: int) -> bool:
        return "".join(self.records[number - 1][place : place + 1]).lstrip(' "').startswith("=")

    def is_percentage(self, number: int, place: int) -> bool:
        return False

    def spare_column(self, rows: Sequence[int], names: int) -> int:
        return self.width

    def filled(self, filling: Filling) -> bytes:
        records = [list(fields) for fields in self.records]
        place, is_new = filling.place, filling.is_new
        for number in self.grid:
            fields = records[number - 1]
            if self.is_one_column and self.separator in fields[0] and not fields[0].startswith('"'):
                fields[0] = self._quoted(fields[0])
            if number in filling.cells or (is_new and len(fields) >= place):
                fields += [""] * (place + (not is_new) - len(fields))
                fields[place : place + (not is_new)] = [self._field(filling.cells.get(number, ""), filling)]
        lines = (self.separator.join(fields) + end for fields, end in zip(records, self.ends, strict=True))
        try:
            return (self.mark + "".join(lines) + self.tail).encode(self.encoding)
        except UnicodeEncodeError as error:
            raise RosterError(
                _("This file can't hold “%(letter)s”. Change the heading, or save the file as CSV UTF-8.")
                % {"letter": error.object[error.start]}
            ) from None

    @cached_property
    def _decimal_mark(self) -> str:
        """That of the file's own numbers. Without any, its separator tells, or else the teacher's region."""
        found = (_WITH_DECIMALS.fullmatch(cell) for row in self.grid.values() for cell in row)
        marks = Counter(one[1] for one in found if one)
        if marks["."] != marks[","]:
            return max(marks, key=marks.__getitem__)
        return {",": ".", ";": ","}.get(self.separator) or str(get_format("DECIMAL_SEPARATOR"))

    def _field(self, value: str | Decimal, filling: Filling) -> str:
        if isinstance(value, str):
            text = value if value == "-" else as_text(value)
        else:
            text = f"{value.normalize():f}".replace(".", "." if filling.needs_point else self._decimal_mark)
            text += "%" * filling.in_percent
        return self._quoted(text) if self.separator in text or '"' in text else text

    def _quoted(self, text: str) -> str:
        return '"{}"'.format(text.replace('"', '""'))


def _records(text: str, separator: str) -> tuple[list[list[str]], list[str]]:
    """Each record's fields as they are written, and each record's line end."""
    apart = re.escape(separator)
    # Loose quotes, as in `"Bud" Ray`, are forgiven within a line, where they can swallow no row.
    quoted, bare = ' *"(?:[^"]|"")*+" *', rf'(?: *"[^"{apart}\r\n]*"(?!")|(?! *"))[^{apart}\r\n]*'
    field = re.compile(rf"({quoted}|{bare})({apart}|\r\r?\n|[\r\n]|\Z)")
    records: list[list[str]] = [[]]
    ends: list[str] = []
    place = 0
    while len(records) <= 2 * MAX_ROWS:
        if not (found := field.match(text, place)):
            raise RosterError(
                _("Row %(row)d opens a quotation mark and does not close it.") % {"row": len(records)}
            )
        records[-1].append(found[1])
        if len(records[-1]) > _EXCELS_WIDTH:
            bounded_width(len(records[-1]))
        place = found.end()
        if found[2] != separator:
            ends.append(found[2])
            if place == len(text):
                return records, ends
            records.append([])
    raise too_many_rows()
