"""A gradebook as CSV or xlsx: its rows to read, and the same file with one column more."""

import re
from collections.abc import Callable, Mapping
from io import BytesIO
from typing import Protocol
from zipfile import ZipFile

from django.utils.translation import gettext as _

from classrooms.review.spreadsheets import as_text
from classrooms.roster.reading.delimited import EXCEL_HINT, NO_SEPARATOR, separator_of
from classrooms.roster.reading.encoding import plain_text, text_and_encoding
from classrooms.roster.reading.headings import find_headings
from classrooms.roster.reading.limits import (
    MAX_BYTES,
    MAX_ROWS,
    Grid,
    RosterError,
    bounded_grid,
    too_large,
    too_many_students,
)
from classrooms.roster.reading.workbook import read_sheets

Cells = Mapping[int, str | int]
"""By row number."""
WIDEST = 1000
"""In columns. Every row is padded to the widest, so one long row could make a huge file."""
MOST_MERGED_CELLS = 20_000
"""openpyxl makes an object of each."""
_LOST_IN_SAVING = ("xl/media/", "xl/threadedComments/", "xl/vbaProject", "xl/slicers/")
_EXTENSION = re.compile(rb"<x14:(?:dataValidation|conditionalFormatting|sparklineGroup)\b")
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([^"]*)"')


class Sheet(Protocol):
    ending: str
    grid: Grid

    def row(self, number: int) -> list[str]:
        """All of it. The grid has only the first columns."""

    def filled(self, cells: Cells, column: int | None, is_new: bool) -> bytes:
        """A new column goes in before that one, or with None after the last."""


def open_sheet(upload: bytes, fit: Callable[[Grid], int] = lambda _grid: 0) -> Sheet:
    """Of a workbook's sheets, the one that fits best."""
    if len(upload) > MAX_BYTES:
        raise too_large()
    return Workbook(upload, fit) if upload.startswith((b"PK\3\4", b"PK\5\6")) else Delimited(upload)


def _bounded(width: int) -> int:
    if width > WIDEST:
        raise RosterError(
            _("The file has more than %(most)d columns. Delete some, and save it again.") % {"most": WIDEST}
        )
    return width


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
        # Excel writes a line for each row that was ever formatted, which can be a million.
        self.tail = re.sub(r"^[^\r\n]*", "", text[len(text.rstrip(f"{found}\r\n")) :])
        self.records, self.ends = _records(text.removesuffix(self.tail), found)
        self.skipped = 1 if hint else 0
        numbers = range(self.skipped + 1, len(self.records) + 1)
        self.grid = bounded_grid((number, self.row(number)) for number in numbers)
        filled = (n for number in self.grid for n, cell in enumerate(self.row(number), 1) if cell)
        self.width = _bounded(max(filled, default=0))

    def row(self, number: int) -> list[str]:
        fields = (field.strip() for field in self.records[number - 1])
        return [f[1:-1].replace('""', '"') if len(f) > 1 and f[0] == f[-1] == '"' else f for f in fields]

    def filled(self, cells: Cells, column: int | None, is_new: bool) -> bytes:
        records = [list(fields) for fields in self.records]
        place = self.width if column is None else column
        for number in self.grid:
            fields = records[number - 1]
            if self.is_one_column and self.separator in fields[0] and not fields[0].startswith('"'):
                fields[0] = self._quoted(fields[0])
            if number in cells or (is_new and len(fields) >= place):
                fields += [""] * (place + (not is_new) - len(fields))
                fields[place : place + (not is_new)] = [self._field(cells.get(number, ""))]
        lines = (self.separator.join(fields) + end for fields, end in zip(records, self.ends, strict=True))
        try:
            return (self.mark + "".join(lines) + self.tail).encode(self.encoding)
        except UnicodeEncodeError as error:
            raise RosterError(
                _("This file can't hold “%(letter)s”. Change the heading, or save the file as CSV UTF-8.")
                % {"letter": error.object[error.start]}
            ) from None

    def _field(self, value: str | int) -> str:
        text = as_text(value) if isinstance(value, str) else str(value)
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
        place = found.end()
        if found[2] != separator:
            ends.append(found[2])
            if place == len(text):
                return records, ends
            records.append([])
    raise too_many_students()


class Workbook:
    """Its column always goes last, since moving cells would break the formulas that name them."""

    ending = "xlsx"

    def __init__(self, upload: bytes, fit: Callable[[Grid], int]) -> None:
        from openpyxl import load_workbook

        sheets = read_sheets(upload)
        if not sheets:
            raise RosterError(_("The list is empty."))
        try:
            _check_parts(upload)
            self.book = load_workbook(BytesIO(upload), rich_text=True)
            tabs = {name: self.book[name] for name in sheets}
        except RosterError:
            raise
        except Exception:
            # It has no error type of its own for everything that can be broken.
            raise RosterError(_("This xlsx file is damaged. Save it again, or save it as CSV.")) from None
        # A class may have a sheet for each term. Then the one that was open is meant.
        name = max(
            sheets,
            key=lambda one: (
                fit(sheets[one]),
                bool(find_headings(sheets[one])),
                tabs[one] is self.book.active,
            ),
        )
        self.grid, self.sheet = sheets[name], tabs[name]
        # Its own ways to walk a row make a cell in each gap, up to the last one that has a format.
        self.values = {at: cell.value for at, cell in self.sheet._cells.items() if cell.value is not None}
        self.width = _bounded(max((column for _row, column in self.values), default=0))

    def row(self, number: int) -> list[str]:
        return [str(self.values.get((number, column), "")) for column in range(1, self.width + 1)]

    def filled(self, cells: Cells, column: int | None, is_new: bool) -> bytes:
        from openpyxl.styles.numbers import is_date_format

        place = (self.width if is_new or column is None else column) + 1
        spans = self.sheet.column_dimensions.values()
        if any(span.hidden and (span.min or 0) <= place <= (span.max or 0) for span in spans):
            raise RosterError(_("The column where the marks would go is hidden. Unhide it, and save again."))
        for number, value in cells.items():
            cell = self.sheet.cell(number, place)
            if not hasattr(cell, "quotePrefix") or cell.coordinate in self.sheet.merged_cells:
                raise RosterError(
                    _("Row %(row)d has merged cells where the marks would go.") % {"row": number}
                )
            cell.value = value
            if isinstance(value, str):
                cell.data_type = "s"
            elif is_new or is_date_format(cell.number_format) or "%" in cell.number_format:
                # A format that was left there would show 4 as a day in 1900, or as 400%.
                cell.number_format = "General"
        self.book.save(file := BytesIO())
        return file.getvalue()


def _check_parts(upload: bytes) -> None:
    """For what openpyxl would drop, or take long over. `read_sheets` has bounded their sizes."""
    from openpyxl.worksheet.cell_range import CellRange

    merged = 0
    with ZipFile(BytesIO(upload)) as packed:
        for name in packed.namelist():
            xml = b""
            if name.endswith(".xml"):
                with packed.open(name) as part:
                    xml = part.read(packed.getinfo(name).file_size)
            # Google Sheets gives every sheet a drawing, with nothing anchored in it.
            if name.startswith(_LOST_IN_SAVING) or (name.startswith("xl/drawings/") and b"Anchor" in xml):
                raise RosterError(
                    _("This workbook has charts, pictures or macros that would be lost. Save it as CSV.")
                )
            if _EXTENSION.search(xml):
                raise RosterError(
                    _("This workbook has drop-down lists or formatting that would be lost. Save it as CSV.")
                )
            sizes = (CellRange(found.decode()).size for found in _MERGED.findall(xml))
            merged += sum(size["rows"] * size["columns"] for size in sizes)
    if merged > MOST_MERGED_CELLS:
        raise RosterError(_("This workbook has too many merged cells. Unmerge them, or save it as CSV."))
