"""A workbook's cell formats. One that was meant for something else shows 4 as a day in 1900, or 2.5 as 3."""

import re
from copy import deepcopy
from decimal import Decimal
from xml.etree.ElementTree import Element

from classrooms.coursework.school_file.parts import Part

_BUILT_IN = {"0": "General", "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
_GENERAL, _PERCENTAGE = "0", "10"
_LITERAL = re.compile(r'"[^"]*"|\\.|\[[^\[\]]*\]|_.')
_PLAIN_NUMBER = re.compile(r"[#,0]+(?P<decimals>\.[0#?]+)?")


class Formats:
    """Cells name theirs by its place in the list, which is called their style."""

    def __init__(self, part: Part | None) -> None:
        self._part = part
        self._list = next(iter(part.all("cellXfs")), Element("")) if part else Element("")
        own = [one for listed in part.all("numFmts") for one in listed] if part else []
        self._codes = _BUILT_IN | {one.attrib["numFmtId"]: one.attrib["formatCode"] for one in own}
        self._added: dict[tuple[int, str], int] = {}

    def is_percentage(self, style: int) -> bool:
        return "%" in self._code(style)

    def fit_for(self, value: str | Decimal, style: int, in_percent: bool) -> int:
        """This style, or one with the same looks that shows the value as it is."""
        if not self._part or not 0 <= style < len(self._list):
            return 0
        # A checkbox is an extension of a format.
        extensions = self._part.all("extLst", self._list[style])
        if not extensions and self._shows(value, self._code(style), in_percent):
            return style
        number_format = _PERCENTAGE if in_percent else _GENERAL
        if (style, number_format) not in self._added:
            copy = deepcopy(self._list[style])
            copy[:] = [child for child in copy if not child.tag.endswith("extLst")]
            copy.attrib.update(numFmtId=number_format, applyNumberFormat="1")
            self._added[style, number_format] = len(self._list)
            self._list.append(copy)
            self._list.set("count", str(len(self._list)))
            self._part.is_changed = True
        return self._added[style, number_format]

    def _code(self, style: int) -> str:
        """For positive numbers, without its words and colours."""
        number_format = self._list[style].get("numFmtId", _GENERAL) if style < len(self._list) else _GENERAL
        return _LITERAL.sub("", self._codes.get(number_format, "")[:255]).split(";")[0].strip()

    def _shows(self, value: str | Decimal, code: str, in_percent: bool) -> bool:
        if in_percent:
            return "%" in code
        if code.lower() == "general" or (value and isinstance(value, str)):
            return True
        plain = _PLAIN_NUMBER.fullmatch(code)
        return bool(plain and (plain["decimals"] or isinstance(value, str) or value % 1 == 0))
