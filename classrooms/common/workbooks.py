"""Writing an xlsx file of plain values.

A year's export has a workbook for each season. All of such an export takes 1.7 times the processor time with
XlsxWriter, and 2.7 times with openpyxl's write-only mode (8 seasons of 30 students, 5 alternating runs).
"""

import io
import math
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from string import ascii_uppercase
from xml.sax.saxutils import escape, quoteattr

Value = str | int | float | None
Rows = Sequence[Sequence[Value]]

_OPEN = "http://schemas.openxmlformats.org"
_MAIN, _RELATION = f"{_OPEN}/spreadsheetml/2006/main", f"{_OPEN}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
# The second format marks text that Excel would take for a formula or an error value once the cell is edited.
_STYLES = (
    f'<styleSheet xmlns="{_MAIN}"><fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>'
    '</fills><borders><border/></borders><cellStyleXfs><xf numFmtId="0" fontId="0"/></cellStyleXfs>'
    '<cellXfs><xf numFmtId="0" fontId="0" xfId="0"/><xf numFmtId="0" fontId="0" xfId="0" quotePrefix="1"/>'
    '</cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)
_FROZEN = (
    '<sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
)


def workbook(sheets: Iterable[tuple[str, Rows]]) -> bytes:
    """Each sheet's first row holds its headings. Text must hold only what XML can."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, xml in _parts(list(sheets)):
            packed.writestr(name, f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}')
    return file.getvalue()


def _parts(sheets: list[tuple[str, Rows]]) -> Iterator[tuple[str, str]]:
    paths = [f"worksheets/sheet{number}.xml" for number in range(1, len(sheets) + 1)]
    inner = {**dict.fromkeys(paths, "worksheet"), "styles.xml": "styles"}
    types = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{_TYPE}.{kind}+xml"/>'
        for path, kind in {"workbook.xml": "sheet.main", **inner}.items()
    )
    links = (
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    )
    yield "[Content_Types].xml", f'<Types xmlns="{_OPEN}/package/2006/content-types">{links}{types}</Types>'
    yield "_rels/.rels", _relations({"xl/workbook.xml": "officeDocument"})
    listed = "".join(
        f'<sheet name={quoteattr(name)} sheetId="{number}" r:id="rId{number}"/>'
        for number, (name, _rows) in enumerate(sheets, 1)
    )
    book = f"<bookViews><workbookView/></bookViews><sheets>{listed}</sheets>"
    yield "xl/workbook.xml", f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATION}">{book}</workbook>'
    yield "xl/_rels/workbook.xml.rels", _relations(inner)
    yield "xl/styles.xml", _STYLES
    for path, (_name, rows) in zip(paths, sheets, strict=True):
        yield f"xl/{path}", _sheet(rows)


def _relations(targets: dict[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATION}/{kind}" Target="{path}"/>'
        for number, (path, kind) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{_OPEN}/package/2006/relationships">{links}</Relationships>'


def _sheet(rows: Rows) -> str:
    widths = "".join(
        f'<col min="{n}" max="{n}" width="{min(max(len(str(heading)) + 2, 14), 40)}" customWidth="1"/>'
        for n, heading in enumerate(rows[0], 1)
    )
    columns = [letters(place) for place in range(max(map(len, rows)))]
    # Most values repeat down their column.
    rest_of = lru_cache(maxsize=None)(_rest_of_cell)
    lines = []
    for number, row in enumerate(rows, 1):
        filled = [
            (letter, rest) for letter, value in zip(columns, row, strict=False) if (rest := rest_of(value))
        ]
        cells = "".join([f'<c r="{letter}{number}"{rest}' for letter, rest in filled])
        lines.append(f'<row r="{number}">{cells}</row>')
    head = f'<dimension ref="A1:{columns[-1]}{len(rows)}"/>{_FROZEN}<cols>{widths}</cols>'
    return f'<worksheet xmlns="{_MAIN}">{head}<sheetData>{"".join(lines)}</sheetData></worksheet>'


def _rest_of_cell(value: Value) -> str:
    if isinstance(value, str):
        style = ' s="1"' if value.startswith(("=", "+", "-", "@", "#")) else ""
        return value and f'{style} t="inlineStr"><is><t xml:space="preserve">{escape(value)}</t></is></c>'
    return f"><v>{value + 0!s}</v></c>" if value is not None and math.isfinite(value) else ""


def letters(place: int) -> str:
    """A column's name. Places count from 0."""
    return (letters(place // 26 - 1) if place >= 26 else "") + ascii_uppercase[place % 26]
