"""Tables as CSV and xlsx files, for either game. Text stays text: no cell runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from classrooms.common.workbooks import workbook

Cell = str | int | float | bool | None
"""True and False are written as 1 and 0, so that a column's mean is a share. None is an empty cell."""

CONTENT_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".json": "application/json",
    ".jsonl": "application/jsonl",
    ".png": "image/png",
    ".xlsm": "application/vnd.ms-excel.sheet.macroEnabled.12",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}
# Where the list separator is a semicolon, as in the Netherlands, Excel starts a new cell at each one.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
_BREAKS = re.compile(r"[\t\n\r\x85\u2028\u2029]+")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Table:
    """Put a number in the first column: CODAP drops lines that begin with `#`."""

    name: str
    """Of its sheet in a workbook."""
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def csv_bytes(table: Table) -> bytes:
    """One line for each row, in UTF-8 with the mark by which Excel knows it."""
    text = io.StringIO()
    # Most values repeat down their column.
    cell = lru_cache(maxsize=None, typed=True)(_csv_cell)
    csv.writer(text).writerows(map(cell, row) for row in (table.columns, *table.rows))
    return text.getvalue().encode("utf-8-sig")


def xlsx_bytes(tables: Iterable[Table]) -> bytes:
    cell = lru_cache(maxsize=None)(_xlsx_cell)
    return workbook(
        (table.name, [[*map(cell, row)] for row in (table.columns, *table.rows)]) for table in tables
    )


def download(filename: str, content: bytes) -> HttpResponse:
    """The name's ending gives the content type."""
    response = HttpResponse(content, CONTENT_TYPES[PurePosixPath(filename).suffix])
    response["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"
    return response


def as_text(text: str) -> str:
    """For a CSV file: on one line, and never a formula."""
    return _FORMULA.sub(r"\1'", _BREAKS.sub(" ", _NOT_IN_XML.sub("", text)))


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return as_text(cell)
    return int(cell) if isinstance(cell, bool) else cell


def _xlsx_cell(cell: Cell) -> Cell:
    return _NOT_IN_XML.sub("", cell) if isinstance(cell, str) else cell
