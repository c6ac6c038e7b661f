"""The sheets of an xlsx file, read within fixed bounds on memory and time."""

from collections.abc import Iterator
from io import BytesIO
from typing import IO
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.utils.translation import gettext as _

from .limits import MAX_COLUMNS, MEGABYTE, Grid, RosterError, bounded_grid

MAX_UNPACKED_BYTES = 16 * MEGABYTE
MAX_PARTS = 1000
# Time goes with elements, not bytes. This is room for 2,000 students in 50 columns.
MAX_ELEMENTS = 320_000
_SHEET = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


def read_sheets(data: bytes) -> dict[str, Grid]:
    """Each visible sheet that holds anything, by its name."""
    try:
        return {name: grid for name, grid in _sheets(_unpacked(data)) if grid}
    except RosterError:
        raise
    except Exception:
        # Neither zipfile nor openpyxl has an error type of its own for everything that can be broken.
        raise RosterError(_("This xlsx file is damaged. Save it again, or save it as CSV.")) from None


def _unpacked(data: bytes) -> BytesIO:
    """A copy of the XML parts without compression, so that a false size in the archive can't unpack more."""
    too_large = RosterError(
        _("This workbook is too large once unpacked. Copy one class of at most 2,000 students to a new file.")
    )
    copy = BytesIO()
    elements = 0
    with ZipFile(BytesIO(data)) as archive, ZipFile(copy, "w") as plain:
        if not any(name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist()):
            raise RosterError(
                _("This is a zip archive or a document, not an xlsx workbook. Save the list as xlsx or CSV.")
            )
        parts = {part.filename: part for part in archive.infolist()}
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts.values()) > MAX_UNPACKED_BYTES:
            raise too_large
        for name, part in parts.items():
            if not name.endswith((".xml", ".rels")):
                continue
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("zipfile can't bound what the other methods unpack")
            with archive.open(part) as source:
                xml = source.read(part.file_size)
            if b"<!DOCTYPE" in xml.replace(b"\0", b""):
                raise ValueError("entities could expand without bound")
            elements += xml.count(b"<") - xml.count(b"</")
            if elements > MAX_ELEMENTS:
                raise too_large
            plain.writestr(name, xml)
    return copy


def _sheets(archive: BytesIO) -> Iterator[tuple[str, Grid]]:
    from openpyxl.reader.excel import ExcelReader

    # Not load_workbook: it also reads styles and charts, which often fail, and pads the gaps between cells.
    reader = ExcelReader(archive, read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    visible = {
        link.target: sheet.name for sheet, link in reader.parser.find_sheets() if sheet.state == "visible"
    }
    for path, name in visible.items():
        with reader.archive.open(path) as source:
            yield name, bounded_grid(_rows(source, reader.shared_strings))


def _rows(source: IO[bytes], strings: list[str]) -> Iterator[tuple[int, list[str]]]:
    """A row or cell that does not say where it is follows the one before."""
    from openpyxl.utils.cell import coordinate_to_tuple

    number = 0
    for _event, row in iterparse(source):
        if row.tag != f"{_SHEET}row":
            continue
        number, column, texts = int(float(row.get("r", number + 1))), 0, {}
        if number < 1:
            raise ValueError("rows count from 1")
        for cell in row.iterfind(f"{_SHEET}c"):
            column = coordinate_to_tuple(at)[1] if (at := cell.get("r")) else column + 1
            if column <= MAX_COLUMNS and (text := _text(cell, strings)):
                texts[column] = text
        row.clear()
        yield number, [texts.get(column, "") for column in range(1, max(texts, default=0) + 1)]


def _text(cell: Element, strings: list[str]) -> str:
    kind, value = cell.get("t"), cell.findtext(f"{_SHEET}v")
    if kind == "inlineStr":
        # Plain, or in runs of different fonts. A pronunciation guide's text is left out.
        runs = [*cell.iterfind(f"{_SHEET}is/{_SHEET}t"), *cell.iterfind(f"{_SHEET}is/{_SHEET}r/{_SHEET}t")]
        value = "".join(run.text or "" for run in runs)
    if not value:
        # A formula that was never calculated. Left empty, it would pass for a student with half a name.
        return "#N/A" if cell.find(f"{_SHEET}f") is not None and kind != "str" else ""
    return strings[int(value)] if kind == "s" else str(value != "0") if kind == "b" else value
