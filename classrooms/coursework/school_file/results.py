"""The stored results of a workbook's formulas, of which new marks make some untrue.

Excel can be asked to calculate again, but a preview, Protected View and LibreOffice show what is stored.
So a result that rests on a changed cell is taken out, and every other stays.
"""

import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from classrooms.coursework.school_file.parts import MOST_ELEMENTS, Area, Part, too_large_unpacked
from classrooms.coursework.school_file.worksheet import Worksheet

DEEPEST = 20
"""How often a chain of formulas is followed back to an earlier cell. Excel still calculates the rest."""
_LONGEST_FORMULA = 8192
_CORNER = r"(?:\$?[A-Z]{1,3}\$?\d{1,7})"
_OPERAND = re.compile(
    rf"""
    "[^"]*"
    | (?:(?P<sheet>'(?:[^']|'')+'|[\w.]+(?::[\w.]+)?)!)?
      (?: (?P<cells>{_CORNER}(?::{_CORNER})? | \$?[A-Z]{{1,3}}:\$?[A-Z]{{1,3}} | \$?\d+:\$?\d+) (?![\w.(\[])
        | (?P<name>[\w.\\]+) (?P<columns>\[(?:[^\[\]]|\[[^\[\]]*\])*\])? )
    """,
    re.VERBOSE,
)
_EDGE = re.compile(r"(\$?)([A-Z]+|\d+)")


class _Source(NamedTuple):
    """Cells that a formula reads."""

    sheet: str
    area: Area
    moves: tuple[bool, ...] = (False,) * 4
    """For each edge, whether it moves along when the formula is copied."""

    def copied(self, across: int, down: int) -> "_Source":
        edges = zip(self.area, (across, down) * 2, self.moves, strict=True)
        return _Source(self.sheet, Area(*(edge + step * moves for edge, step, moves in edges)))


class Results:
    def __init__(self, book: Part, sheets: Sequence[Worksheet]) -> None:
        self._book, self._sheets = book, sheets
        self._tables = {
            table.root.get("displayName", "").lower(): (sheet, table)
            for sheet in sheets
            for table in sheet.tables
        }
        self._names: dict[str, list[_Source]] = defaultdict(list)
        # Twice, since a name may stand for a later one.
        for name in book.all("definedName") * 2:
            known = self._names[name.attrib["name"].lower()]
            known[:] = {*known, *(_Source(*one[:2]) for one in self._read_by(name.text or "", ""))}
        self._changed: dict[str, dict[int, list[int]]] = defaultdict(dict)

    def outdate(self, filled: Worksheet, place: int, rows: Iterable[int]) -> None:
        self._changed[filled.name.lower()][place] = sorted(rows)
        waiting, count = [], 0
        for sheet in self._sheets:
            for area, sources in self._formulas(sheet):
                waiting.append((sheet, area, sources))
                if (count := count + len(sources)) > MOST_ELEMENTS:
                    raise too_large_unpacked()
        for _pass in range(DEEPEST):
            sound = []
            for sheet, area, sources in waiting:
                if any(map(self._has_changed, sources)):
                    self._take_out(sheet, area)
                else:
                    sound.append((sheet, area, sources))
            if len(sound) == len(waiting):
                break
            waiting = sound
        # For what can't be followed, such as INDIRECT. Without these settings Excel calculates anyway.
        for settings in self._book.all("calcPr"):
            if any(sheet.formulas for sheet in self._sheets) and settings.get("fullCalcOnLoad") != "1":
                settings.set("fullCalcOnLoad", "1")
                self._book.is_changed = True

    def _formulas(self, sheet: Worksheet) -> Iterator[tuple[Area, list[_Source]]]:
        """A formula that was filled down or across is written out only in its first cell."""
        shared: dict[str | None, tuple[Area, list[_Source]]] = {}
        for area, formula in sheet.formulas:
            if formula.text:
                shared[formula.get("si")] = area, [*self._read_by(formula.text, sheet.name.lower())]
            first, sources = shared.get(formula.get("si"), (area, []))
            yield area, [one.copied(area.left - first.left, area.top - first.top) for one in sources]

    def _read_by(self, formula: str, own_sheet: str) -> Iterator[_Source]:
        for found in _OPERAND.finditer(formula[:_LONGEST_FORMULA]):
            name = (found["name"] or "").lower()
            if cells := found["cells"]:
                named = re.sub(r"^'|'$", "", found["sheet"] or "").replace("''", "'").lower()
                for sheet in self._between(named) if ":" in named else [named or own_sheet]:
                    yield _Source(sheet, Area.of(cells), _moving_edges(cells))
            elif name in self._tables:
                yield self._in_table(name, (found["columns"] or "").lower())
            else:
                yield from self._names.get(name, ())

    def _between(self, ends: str) -> list[str]:
        """“Term 1:Term 3” means those sheets, and all that stand between them."""
        names = [sheet.name.lower() for sheet in self._sheets]
        places = [n for n, name in enumerate(names) if name in ends.split(":")]
        return names[places[0] : places[-1] + 1] if places else []

    def _in_table(self, name: str, columns: str) -> _Source:
        sheet, table = self._tables[name]
        area, asked = Area.of(table.root.attrib["ref"]), re.sub("'(.)", r"\1", columns)
        listed = enumerate(table.all("tableColumn"), area.left)
        places = [n for n, one in listed if f"[{one.attrib['name'].lower()}]" in asked]
        return _Source(
            sheet.name.lower(), area._replace(left=places[0], right=places[-1]) if places else area
        )

    def _has_changed(self, source: _Source) -> bool:
        left, top, right, bottom = source.area
        return any(
            left <= place <= right and bisect_left(rows, top) < bisect_left(rows, bottom + 1)
            for place, rows in self._changed[source.sheet].items()
        )

    def _take_out(self, sheet: Worksheet, area: Area) -> None:
        is_one_row = area.top == area.bottom
        for number in [area.top] if is_one_row else [n for n in sheet.cells if area.top <= n <= area.bottom]:
            for place, cell in sheet.cells.get(number, {}).items():
                if area.left <= place <= area.right:
                    cell[:] = [child for child in cell if child.tag != f"{sheet.part.prefix}v"]
                    cell.attrib.pop("t", None)
                    insort(self._changed[sheet.name.lower()].setdefault(place, []), number)
        sheet.part.is_changed = True


def _moving_edges(cells: str) -> tuple[bool, ...]:
    corners = [
        {part.isdigit(): not fixed for fixed, part in _EDGE.findall(corner)} for corner in cells.split(":")
    ]
    return tuple(
        corner.get(is_row, False) for corner in (corners[0], corners[-1]) for is_row in (False, True)
    )
