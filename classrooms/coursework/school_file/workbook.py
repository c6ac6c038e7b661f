"""A gradebook as xlsx. No cell is ever moved, since that would break the formulas that name it."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from classrooms.common.workbooks import letters
from classrooms.coursework.school_file.formats import Formats
from classrooms.coursework.school_file.parts import Area, Package, Part, unless_damaged
from classrooms.coursework.school_file.results import Results
from classrooms.coursework.school_file.sheets import (
    WIDEST,
    Filling,
    Sheet,
    bounded_width,
    grid_of,
    not_a_gradebook,
)
from classrooms.coursework.school_file.worksheet import Worksheet, escaped, is_on, text_in
from classrooms.roster.reading.limits import MAX_COLUMNS, RosterError

_GROW_ALONG = ("_xlnm._FilterDatabase", "_xlnm.Print_Area")


class Workbook:
    def __init__(self, upload: bytes) -> None:
        with unless_damaged():
            self.package = package = Package(upload)
            main = next(iter(package.linked("", "officeDocument").values()), "")
            if not re.search(r"workbook\w*\.xml$", main):
                raise not_a_gradebook(_("This is a zip archive or a document, not an xlsx workbook."))
            self.part = package.part(main)
            self.ending = "xlsm" if package.linked(main, "vbaProject") else "xlsx"
            self.formats = Formats(next(iter(self._linked(main, "styles")), None))
            shared = self._linked(main, "sharedStrings")
            self.strings = [text_in(part, string) for part in shared for string in part.all("si")]
            paths = package.linked(main, "worksheet")
            self.sheets: dict[int, Worksheet] = {}
            """By their place among the tabs, where a chart may have one too."""
            for number, tab in enumerate(self.part.all("sheet")):
                if path := next((paths.get(id) for name, id in tab.items() if name.endswith(":id")), None):
                    tables = self._linked(path, "table")
                    self.sheets[number] = Worksheet(tab.attrib["name"], package.part(path), tables)

    def tabs(self) -> tuple[list[Sheet], list[RosterError]]:
        """The visible ones that hold anything, and why any others are too large for a class's."""
        tabs: list[Sheet] = []
        refusals = []
        listed = self.part.all("sheet")
        with unless_damaged():
            for number in self.sheets:
                if listed[number].get("state", "visible") == "visible":
                    try:
                        tabs.append(Tab(self, number))
                    except RosterError as refusal:
                        refusals.append(refusal)
        return [tab for tab in tabs if tab.grid], refusals

    def _linked(self, path: str, kind: str) -> list[Part]:
        return [self.package.part(one) for one in self.package.linked(path, kind).values()]


class Tab:
    def __init__(self, book: Workbook, number: int) -> None:
        self._book, self._number, self._sheet = book, number, book.sheets[number]
        self.name, self.ending = self._sheet.name, book.ending
        self.is_open = any(
            view.get("activeTab", "0") == str(number) for view in book.part.all("workbookView")
        )
        self._texts = {
            row: {place: text for place, cell in cells.items() if len(cell) and (text := self._shown(cell))}
            for row, cells in sorted(self._sheet.cells.items())
        }
        self.grid = grid_of((row, self.row(row, MAX_COLUMNS)) for row in self._texts)
        self._tables = {table: Area.of(table.root.attrib["ref"]) for table in self._sheet.tables}
        self._formulas = [area for area, _formula in self._sheet.formulas]

    def row(self, number: int, most: int = WIDEST) -> list[str]:
        texts = self._texts.get(number, {})
        width = bounded_width(max(texts, default=-1) + 1)
        return [texts.get(place, "") for place in range(min(width, most))]

    def is_formula(self, number: int, place: int) -> bool:
        cell = self._sheet.cells[number].get(place)
        in_array = any(area.meets(Area(place, number, place, number)) for area in self._arrays)
        return in_array or (cell is not None and bool(self._sheet.part.all("f", cell)))

    def is_percentage(self, number: int, place: int) -> bool:
        with unless_damaged():
            return self._book.formats.is_percentage(self._sheet.style(number, place))

    def spare_column(self, rows: Sequence[int], names: int) -> int:
        """Right beside the students' columns, so that sorting takes it along. Notes may stand further off."""
        with unless_damaged():
            # Not a title, or a line between two groups of students, that is merged across the page.
            numbers = set(rows)
            merged = [area for area in self._sheet.merged if area.top in numbers]
            filters = [Area.of(one.get("ref", "A1")) for one in self._sheet.part.all("autoFilter")]
        beside = Area(0, rows[0], WIDEST, rows[-1])
        blocks = {
            (a.left, a.right) for a in (*self._tables.values(), *self._formulas, *merged) if a.meets(beside)
        }
        used = Counter(place for number in rows for place in self._texts[number])
        taken = {*used, *(place for left, right in blocks for place in range(left, min(right, WIDEST) + 1))}
        own = beside._replace(left=names, right=names)
        if not any(area.meets(own) for area in (*self._tables.values(), *filters)):
            # An empty column may only set two terms apart.
            names = max([names, *(place for place, count in used.items() if 2 * count > len(rows))])
        return next(place for place in range(names, WIDEST + 2) if place not in taken)

    def filled(self, filling: Filling) -> bytes:
        book, sheet, place = self._book, self._sheet, filling.place
        with unless_damaged():
            self._check(filling)
            for number, value in filling.cells.items():
                style = sheet.style(number, place)
                if filling.is_new and not style:
                    style = sheet.style(number, place - 1)
                if isinstance(value, Decimal) and filling.in_percent:
                    value /= 100
                sheet.put(number, place, value, book.formats.fit_for(value, style, filling.in_percent))
            if filling.cells:
                sheet.show(place)
                self._take_in(filling)
                Results(book.part, [*book.sheets.values()]).outdate(sheet, place, filling.cells)
            return book.package.saved()

    @cached_property
    def _arrays(self) -> list[Area]:
        return [area for area in self._formulas if area[:2] != area[2:]]

    def _shown(self, cell: Element) -> str:
        text = self._sheet.text(cell, self._book.strings)
        if cell.get("t", "n") == "n":
            with suppress(ValueError):
                if self._book.formats.is_percentage(int(cell.get("s", 0))):
                    return f"{float(text) * 100:.10g}%"
                # Excel stores 8.3 as 8.3000000000000007.
                return f"{float(text):.15g}" if "." in text else text
        return text

    def _check(self, filling: Filling) -> None:
        place, column = filling.place, self._sheet.column(filling.place)
        if not filling.is_new and column is not None and is_on(column, "hidden"):
            raise RosterError(_("The column where the marks would go is hidden. Unhide it, and save again."))
        merged = [area for area in self._sheet.merged if area.left <= place <= area.right]
        for number in filling.cells:
            if any(area.top <= number <= area.bottom for area in merged):
                raise RosterError(
                    _("Row %(row)d has merged cells where the marks would go.") % {"row": number}
                )

    def _take_in(self, filling: Filling) -> None:
        """Sorting a table or a filter that stops short of the marks would part them from their names."""
        part, place = self._sheet.part, filling.place
        names = Area(filling.names, min(filling.cells), filling.names, max(filling.cells))
        for table, area in self._tables.items():
            # A column of the teacher's own that stands further off was left out on purpose.
            if area.meets(names) and (area.right + 1 == place or (filling.is_new and area.right < place)):
                self._add_column(table, area, filling)
                _widen(table, [table.root, *table.all("autoFilter"), *table.all("sortState")], place)
        sorted_by = [one for one in (*part.all("autoFilter"), *part.all("sortState")) if one.get("ref")]
        sorted_by = [one for one in sorted_by if Area.of(one.attrib["ref"]).meets(names)]
        edges = {letters(right) for one in sorted_by if (right := Area.of(one.attrib["ref"]).right) < place}
        _widen(part, [*sorted_by, *part.all("dimension")], place)
        edges |= {letters(place - 1)} if filling.is_new else set()
        ends_short = re.compile(rf"(:\$?)(?:{'|'.join(edges)})(?=[$\d,]|$)")
        for name in self._book.part.all("definedName") if edges else []:
            if name.get("localSheetId") == str(self._number) and name.attrib["name"] in _GROW_ALONG:
                name.text = ends_short.sub(rf"\g<1>{letters(place)}", name.text or "")
                self._book.part.is_changed = True

    def _add_column(self, table: Part, area: Area, filling: Filling) -> None:
        """Excel calls a file damaged unless each column has a name of its own, which is in its first cell."""
        (columns,) = table.all("tableColumns")
        sheet, place, id = self._sheet, filling.place, max(int(one.attrib["id"]) for one in columns) + 1
        has_headings = table.root.get("headerRowCount") != "0"
        heading = str(filling.cells.get(area.top) or self._texts.get(area.top, {}).get(place, ""))
        name = escaped(heading) if has_headings else f"Column{id}"
        beside = area._replace(left=area.right + 1, right=place)
        if (
            beside.left < place
            or any(beside.meets(other) for other in (*self._tables.values(), *sheet.merged, *self._arrays))
            or (has_headings and area.top in sheet.cells and self.is_formula(area.top, place))
            or name.lower() in ("", *(one.attrib["name"].lower() for one in columns))
            or table.root.get("tableType", "worksheet") != "worksheet"
        ):
            raise RosterError(
                _("The table “%(table)s” can't be widened here. Add a column with your heading to it first.")
                % {"table": table.root.get("displayName")}
            )
        if has_headings:
            sheet.put(area.top, place, heading, sheet.style(area.top, place))
        columns.append(table.new("tableColumn", id=str(id), name=name))
        columns.set("count", str(len(columns)))


def _widen(part: Part, elements: Sequence[Element], place: int) -> None:
    for element in elements:
        area = Area.of(element.attrib["ref"])
        element.set("ref", str(area._replace(right=max(area.right, place))))
    part.is_changed = True
