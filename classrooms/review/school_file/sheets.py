"""A gradebook as CSV or xlsx: its rows to read, and the same file with one column more."""

import re
from collections.abc import Mapping
from io import BytesIO
from itertools import islice
from typing import Protocol
from zipfile import ZipFile

from django.utils.translation import gettext as _

from classrooms.review.spreadsheets import as_text
from classrooms.roster.reading.delimited import EXCEL_HINT, NO_SEPARATOR, separator_of
from classrooms.roster.reading.encoding import plain_text, text_and_encoding
from classrooms.roster.reading.headings import find_headings
from classrooms.roster.reading.limits import MAX_BYTES, MAX_ROWS, Grid, RosterError, bounded_grid, too_large
from classrooms.roster.reading.workbook import read_sheets

Cells = Mapping[int, str | int]
"""By row number."""
_LOST_IN_SAVING = ("xl/drawings/drawing", "xl/media/", "xl/threadedComments/", "xl/vbaProject", "xl/slicers/")


class Sheet(Protocol):
    ending: str
    grid: Grid

    def row(self, number: int) -> list[str]:
        """All of it. The grid has only the first columns."""

    def filled(self, cells: Cells, column: int | None, is_new: bool) -> bytes:
        """A new column goes in before that one, or with None after the last."""


def open_sheet(upload: bytes) -> Sheet:
    if len(upload) > MAX_BYTES:
        raise too_large()
    return Workbook(upload) if upload.startswith(b"PK") else Delimited(upload)


class Delimited:
    """It keeps each field as it was written, quotes and all, so that nothing else in the file changes."""

    ending = "csv"

    def __init__(self, upload: bytes) -> None:
        read, self.encoding = text_and_encoding(upload)
        # This name for it keeps the mark at the file's start, and with it the order of the bytes.
        if self.encoding == "utf_16":
            self.encoding += "_be" if upload.startswith(b"\xfe\xff") else "_le"
        text = upload.decode(self.encoding)
        self.mark, text = ("\ufeff", text[1:]) if text.startswith("\ufeff") else ("", text)
        plain = plain_text(read)
        hint = EXCEL_HINT.match(plain)
        found = hint[1] if hint else separator_of(plain)
        self.separator = "," if found == NO_SEPARATOR else found
        self.is_one_column = found == NO_SEPARATOR
        self.records, self.ends = _records(text, found)
        self.skipped = 1 if hint else 0
        numbers = range(self.skipped + 1, len(self.records) + 1)
        self.grid = bounded_grid((number, self.row(number)) for number in numbers)

    def row(self, number: int) -> list[str]:
        fields = (field.strip() for field in self.records[number - 1])
        return [f[1:-1].replace('""', '"') if len(f) > 1 and f[0] == f[-1] == '"' else f for f in fields]

    def filled(self, cells: Cells, column: int | None, is_new: bool) -> bytes:
        records = [list(fields) for fields in self.records]
        place = max(len(records[number - 1]) for number in self.grid) if column is None else column
        for number in self.grid:
            fields = records[number - 1]
            if self.is_one_column and self.separator in fields[0] and not fields[0].startswith('"'):
                fields[0] = self._quoted(fields[0])
            if number in cells or (is_new and len(fields) >= place):
                fields += [""] * (place + (not is_new) - len(fields))
                fields[place : place + (not is_new)] = [self._field(cells.get(number, ""))]
        lines = (self.separator.join(fields) + end for fields, end in zip(records, self.ends, strict=True))
        return (self.mark + "".join(lines)).encode(self.encoding, errors="replace")

    def _field(self, value: str | int) -> str:
        text = as_text(value) if isinstance(value, str) else str(value)
        return self._quoted(text) if self.separator in text or '"' in text else text

    def _quoted(self, text: str) -> str:
        return '"{}"'.format(text.replace('"', '""'))


def _records(text: str, separator: str) -> tuple[list[list[str]], list[str]]:
    """Each record's fields as they are written, and each record's line end."""
    apart = re.escape(separator)
    field = re.compile(rf'( *"(?:[^"]|"")*+" *|(?! *")[^{apart}\r\n]*)({apart}|\r\r?\n|[\r\n]|\Z)')
    records: list[list[str]] = [[]]
    ends: list[str] = []
    place = 0
    while len(records) <= 2 * MAX_ROWS:
        if not (found := field.match(text, place)):
            raise RosterError(
                _("Row %(row)d opens a quotation mark and does not close it.") % {"row": len(records)}
            )
        records[-1].append(found[1])
        place = found.end()
        if found[2] != separator:
            ends.append(found[2])
            if place == len(text):
                return records, ends
            records.append([])
    raise too_large()


class Workbook:
    """Its column always goes last, since moving cells would break the formulas that name them."""

    ending = "xlsx"

    def __init__(self, upload: bytes) -> None:
        sheets = read_sheets(upload)
        if not sheets:
            raise RosterError(_("The list is empty."))
        with ZipFile(BytesIO(upload)) as packed:
            if any(name.startswith(_LOST_IN_SAVING) for name in packed.namelist()):
                raise RosterError(
                    _("This workbook has charts, pictures or macros that would be lost. Save it as CSV.")
                )
        name = next((name for name, grid in sheets.items() if find_headings(grid)), next(iter(sheets)))
        self.grid = sheets[name]
        from openpyxl import load_workbook

        try:
            self.book = load_workbook(BytesIO(upload), rich_text=True)
            self.sheet = self.book[name]
        except Exception:
            # It has no error type of its own for everything that can be broken.
            raise RosterError(_("This xlsx file is damaged. Save it again, or save it as CSV.")) from None

    def row(self, number: int) -> list[str]:
        [values] = islice(self.sheet.iter_rows(min_row=number, max_row=number, values_only=True), 1)
        return ["" if value is None else str(value) for value in values]

    def filled(self, cells: Cells, column: int | None, is_new: bool) -> bytes:
        if is_new or column is None:
            column = max(cell.column for cell in self.sheet._cells.values() if cell.value is not None)
        for number, value in cells.items():
            cell = self.sheet.cell(number, column + 1)
            if not hasattr(cell, "quotePrefix") or cell.coordinate in self.sheet.merged_cells:
                raise RosterError(
                    _("Row %(row)d has merged cells where the marks would go.") % {"row": number}
                )
            cell.value = value
            if isinstance(value, str):
                cell.data_type = "s"
        self.book.save(file := BytesIO())
        return file.getvalue()
