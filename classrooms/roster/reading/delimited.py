"""From text to rows and cells, whichever separator it uses."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from django.utils.translation import gettext as _

from .cells import SUFFIX, is_plain_name, name_text
from .headings import HEAD_ROWS, find_headings, heading_key, is_heading
from .limits import Grid, RosterError, bounded_grid

SEPARATORS = "\t;|,"
# Text with control characters is refused, so this one never splits a line.
NO_SEPARATOR = "\x1f"
EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n)', re.I)
FILLED_LINE = re.compile(r"^[^\w\n]{0,200}\w.*", re.M)
PADDING = re.compile(r"(?<=\S) {2,}")


def split_text(text: str) -> Grid:
    if hint := EXCEL_HINT.match(text):
        text = text[hint.end() :]
    head = _head(text)
    if _is_padded(head):
        text, head = PADDING.sub("\t", text), [PADDING.sub("\t", line) for line in head]
    separator = _separator(head)
    try:
        rows = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
        return bounded_grid(enumerate(rows, start=1))
    except csv.Error:
        return bounded_grid(_line_by_line(text, separator))


def separator_of(text: str) -> str:
    return _separator(_head(text))


def _head(text: str) -> list[str]:
    return [line[0][:4000] for line in islice(FILLED_LINE.finditer(text), HEAD_ROWS)]


def _line_by_line(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Forgives loose quotes, as in `"Bud" Ray`, but never lets one swallow the rows below it."""
    for number, line in enumerate(StringIO(text), start=1):
        if line.isspace():
            continue
        if len(line) >= csv.field_size_limit():
            raise RosterError(_("Row %(row)d is far too long for a list of names.") % {"row": number})
        cells = _split(line.rstrip("\n") + "\n", separator)
        if cells[-1].endswith("\n"):
            raise RosterError(
                _("Row %(row)d opens a quotation mark and does not close it.") % {"row": number}
            )
        yield number, cells


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _known_headings(head: list[str], separator: str) -> int:
    """How many headings this separator brings out, or 0 if it leaves their row in one piece."""
    grid = bounded_grid(enumerate(_split(line, separator) for line in head))
    number = find_headings(grid)
    if number is None or len(grid[number]) == 1:
        return 0
    return sum(is_heading(heading_key(cell)) for cell in grid[number])


def _is_padded(head: list[str]) -> bool:
    """Whether the columns are lined up with spaces, as in a printed report."""
    if any(_known_headings(head, separator) for separator in SEPARATORS):
        return False
    return _known_headings([PADDING.sub("\t", line) for line in head], "\t") > 1


def _separator(head: list[str]) -> str:
    headings = {separator: _known_headings(head, separator) for separator in SEPARATORS}
    # Moodle offers a colon. It is common in titles too, so it takes more headings to believe in it.
    if _known_headings(head, ":") > max(2, *headings.values()):
        return ":"
    if any(headings.values()):
        return max(headings, key=headings.__getitem__)
    split = {separator: sum(len(_split(line, separator)) > 1 for line in head) for separator in SEPARATORS}
    # A comma can be part of a name, so any other separator that most lines have comes first.
    for separator in "\t;|":
        if split[separator] > len(head) / 2:
            return separator
    if split[","] and not _commas_are_in_names(head):
        return ","
    return next((separator for separator in "\t;" if split[separator]), NO_SEPARATOR)


def _commas_are_in_names(head: list[str]) -> bool:
    has_heading = find_headings({number: [line] for number, line in enumerate(head)}) is not None
    lines = [line for line in head if len(_split(line, ",")) > 1]
    # Without a space, "Ada,Ray" is two columns, unless a lone heading or most other lines say there is one.
    one_column = has_heading or len(lines) <= len(head) / 2
    in_names = sum(_is_last_comma_first(line) and (one_column or ", " in line) for line in lines)
    return in_names >= len(lines) / 2 or (one_column and in_names > 0)


def _is_last_comma_first(line: str) -> bool:
    parts = [name_text(part) for part in _split(line, ",") if not SUFFIX.fullmatch(part.strip())]
    if not all(map(is_plain_name, parts)):
        return False
    if len(parts) == 3:
        # "Berg, van der, Sanne"
        return str(parts[1]).islower() and not str(parts[2]).islower()
    return len(parts) < 3 and str(parts[0]).islower() >= str(parts[-1]).islower()
