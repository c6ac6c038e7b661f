"""Where the students begin in a list that has no heading we know."""

import re
from itertools import islice
from statistics import mode

from django.utils.translation import gettext as _

from .cells import EMAIL, LIST_MARK, is_plain_name, name_text, word_count
from .columns import SAMPLE_ROWS
from .headings import heading_key, is_heading
from .labels import TITLE, is_caption
from .limits import MAX_COLUMNS, Grid, RosterError

MAX_TITLE_ROWS = 5


def one_name_a_row(grid: Grid) -> Grid:
    """Straightens a list that is unevenly indented, or written on one line."""
    filled = {number: [cell for cell in row if cell] for number, row in grid.items()}
    if all(len(row) == 1 for row in filled.values()):
        return filled
    if len(grid) > 1:
        return grid
    (row,) = filled.values()
    names = [name_text(cell) for cell in row]
    if not all(map(is_plain_name, names)) or any(is_heading(heading_key(cell)) for cell in row):
        return grid
    if len(row) <= 3 and not all(word_count(str(name)) > 1 for name in names):
        return grid
    if len(row) == MAX_COLUMNS:
        raise RosterError(_("There are too many names on one line. Give one name a line."))
    return {number: [cell] for number, cell in enumerate(row, start=1)}


def unknown_headings(grid: Grid) -> int | None:
    """The row that has words above a column of numbers or addresses, or that heads ids or passwords."""
    rows = list(islice(grid.items(), SAMPLE_ROWS))
    for place, (number, row) in enumerate(rows[:MAX_TITLE_ROWS]):
        if sum(map(bool, row)) < 2 or is_caption(row):
            continue
        if any(map(_is_value, row)):
            return None
        for i, cell in enumerate(row):
            below = [other[i] for _number, other in rows[place + 1 :] if i < len(other) and other[i]]
            word = heading_key(cell)
            if is_heading(word) and word not in ("student", "teacher", "leerling", "last", "first"):
                return number
            if is_plain_name(cell) and below and all(map(_is_value, below)):
                return number
        return None
    return None


def first_data_row(grid: Grid) -> int:
    """The first row after the titles, which show by differing from nearly all the rows below them."""
    rows = list(islice(grid.items(), SAMPLE_ROWS))
    for place, (number, row) in enumerate(rows[:MAX_TITLE_ROWS]):
        below = rows[place + 1 :]
        if len(below) < 2 or not _is_title(number, row, below):
            return number
    return rows[min(MAX_TITLE_ROWS, len(rows) - 1)][0]


def _is_title(number: int, row: list[str], below: list[tuple[int, list[str]]]) -> bool:
    filled = [cell for cell in row if cell]
    if len(filled) > 1:
        # A title with a comma in it, above rows that have none.
        return all(sum(map(bool, other)) == 1 for _number, other in below) and any(map(TITLE.search, filled))
    others = [[cell for cell in other if cell] for _number, other in below]
    text, firsts = filled[0], [other[0] for other in others]

    def nearly_all(flags: list[bool]) -> bool:
        return sum(flags) >= 0.7 * len(flags)

    if text.startswith(("=", "#")):
        return False
    if nearly_all([len(other) > 1 for other in others]):
        # A student whose other cells are empty still looks like the students below.
        return not is_plain_name(text) or word_count(text) != mode(map(word_count, firsts))
    if not LIST_MARK.match(text) and nearly_all([bool(LIST_MARK.match(first)) for first in firsts]):
        return True
    name = name_text(text)
    if (
        isinstance(name, str)
        and re.search(r"(?<![^ \w])\d\w?\b", name)
        and not re.search(r" \(?\d\)?$", name)
    ):
        return nearly_all([is_plain_name(name_text(first)) for first in firsts])
    stands_apart = below[0][0] > number + 1 and below[-1][0] - below[0][0] == len(below) - 1
    return stands_apart and not (is_plain_name(name) and word_count(text) in map(word_count, firsts))


def _is_value(cell: str) -> bool:
    return bool(EMAIL.fullmatch(cell) or re.fullmatch(r"\W?\w?\d[\d\W]*", cell))
