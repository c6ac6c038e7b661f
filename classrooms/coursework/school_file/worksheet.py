"""One sheet of a workbook: where its cells are, and putting a column's values in them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from xml.etree.ElementTree import Element

from classrooms.common.workbooks import letters
from classrooms.coursework.school_file.parts import Area, Part

NARROWEST, USUAL_WIDTH = 6, 10
"""In digits. A number that doesn't fit shows as ###."""
_NOT_IN_XML = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)|[\x00-\x1f\ufffe\uffff]")
_ESCAPED = re.compile(r"_x(00[0-9A-Fa-f]{2})_")


def escaped(text: str) -> str:
    return _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def text_in(part: Part, string: Element) -> str:
    """Plain, or in runs of different fonts. A pronunciation guide's text is left out."""
    runs = (run for child in string if not child.tag.endswith("rPh") for run in part.all("t", child))
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), "".join(run.text or "" for run in runs))


class Worksheet:
    def __init__(self, name: str, part: Part, tables: list[Part]) -> None:
        self.name, self.part, self.tables = name, part, tables
        self.rows: dict[int, Element] = {}
        self.cells: dict[int, dict[int, Element]] = {}
        """By row and place."""
        number = 0
        for row in (row for data in part.all("sheetData") for row in part.all("row", data)):
            # A row or cell that does not say where it is follows the one before.
            if (number := int(float(row.get("r", number + 1)))) < 1:
                raise ValueError("rows count from 1")
            self.rows[number], self.cells[number] = row, dict(self._placed(row))

    @cached_property
    def merged(self) -> list[Area]:
        return [Area.of(one.attrib["ref"]) for one in self.part.all("mergeCell")]

    @cached_property
    def formulas(self) -> list[tuple[Area, Element]]:
        """Each with the cells that hold its result."""
        return [
            (Area.of(f.attrib["ref"]) if f.get("t") == "array" else Area(place, number, place, number), f)
            for number, cells in self.cells.items()
            for place, cell in cells.items()
            if (f := cell.find(f"{self.part.prefix}f")) is not None
        ]

    def text(self, cell: Element, strings: list[str]) -> str:
        kind, value = cell.get("t"), cell.findtext(f"{self.part.prefix}v")
        if kind == "inlineStr":
            return "".join(text_in(self.part, string) for string in self.part.all("is", cell))
        if not value:
            # A formula that was never calculated. Left empty, it would pass for a student with half a name.
            return "#N/A" if kind != "str" and self.part.all("f", cell) else ""
        return strings[int(value)] if kind == "s" else str(value != "0").upper() if kind == "b" else value

    def column(self, place: int) -> Element | None:
        spans = self._spans
        return next(
            (one for one in spans if int(one.attrib["min"]) <= place + 1 <= int(one.attrib["max"])), None
        )

    def style(self, number: int, place: int) -> int:
        """A cell that isn't there yet looks like its row, or else like its column."""
        if (cell := self.cells[number].get(place)) is not None:
            return int(cell.get("s", 0))
        if is_on(self.rows[number], "customFormat"):
            return int(self.rows[number].get("s", 0))
        return 0 if (column := self.column(place)) is None else int(column.get("style", 0))

    def put(self, number: int, place: int, value: str | Decimal, style: int) -> None:
        part, row, cells = self.part, self.rows[number], self.cells[number]
        cell = part.new("c", **({"s": str(style)} if style else {}))
        if isinstance(value, Decimal):
            cell.append(content := part.new("v"))
            content.text = f"{value.normalize():f}"
        elif value:
            cell.set("t", "inlineStr")
            cell.append(string := part.new("is"))
            string.append(content := part.new("t", **{"xml:space": "preserve"}))
            content.text = escaped(value)
        if place in cells:
            row.remove(cells[place])
        row.insert(bisect_left(sorted(cells), place), cell)
        cells[place] = cell
        for at, one in cells.items():
            one.attrib = {"r": f"{letters(at)}{number}", **one.attrib}
        # Only a hint at which columns the row has, and now a wrong one.
        row.attrib.pop("spans", None)
        part.is_changed = True

    def show(self, place: int) -> None:
        """Teachers hide the columns that they don't use yet, and keep a narrow one as a margin."""
        column = self.column(place)
        if column is None or not (is_on(column, "hidden") or float(column.get("width", 9)) < NARROWEST):
            return
        first, last, own = int(column.attrib["min"]), int(column.attrib["max"]), place + 1
        pieces = {
            (low, high): Element(column.tag, column.attrib, min=str(low), max=str(high))
            for low, high in ((first, own - 1), (own, own), (own + 1, last))
            if low <= high
        }
        pieces[own, own].attrib.update(hidden="0", width=str(USUAL_WIDTH), customWidth="1")
        (listed,) = (one for one in self.part.all("cols") if column in list(one))
        at = list(listed).index(column)
        listed[at : at + 1] = pieces.values()

    @cached_property
    def _spans(self) -> list[Element]:
        return [column for listed in self.part.all("cols") for column in listed]

    def _placed(self, row: Element) -> Iterator[tuple[int, Element]]:
        from openpyxl.utils.cell import column_index_from_string

        place = -1
        for cell in self.part.all("c", row):
            at = cell.get("r", "").rstrip("0123456789")
            place = column_index_from_string(at) - 1 if at else place + 1
            yield place, cell


def is_on(element: Element, attribute: str) -> bool:
    return element.get(attribute) in ("1", "true")
