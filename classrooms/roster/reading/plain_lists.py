"""Where the students begin in a list that has no heading we know, and which rows only a teacher can place."""

import re
from itertools import islice
from statistics import mode

from django.utils.translation import gettext as _

from .cells import EMAIL, LIST_MARK, is_plain_name, name_text, word_count
from .columns import SAMPLE_ROWS
from .given_names import holds_a_given_name
from .headings import EVERYDAY_HEADINGS, heading_key, is_heading, key
from .labels import TITLE, is_caption, is_staff_role, is_student_role, label_in
from .limits import MAX_COLUMNS, Grid, RosterError
from .titles import may_be_a_title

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
        if all(key(cell) in EVERYDAY_HEADINGS for cell in row if cell):
            return number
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


def may_be_headings(row: list[str], below: list[list[str]]) -> bool:
    """“Kid, Animal” has the shape of “Zoë, Abbott”, so a first row must show that it is a person's."""
    if not below or sum(map(bool, row)) < 2 or any(map(_shows_a_person, row)):
        return False
    columns = ([other[i] for other in below if i < len(other) and other[i]] for i in range(len(row)))
    # No heading comes back in its own column, as a class or a family name may.
    return not any(cell in column for cell, column in zip(row, columns, strict=True))


def _shows_a_person(cell: str) -> bool:
    has_role = is_student_role(cell) or is_staff_role(cell)
    is_data = _is_value(cell) or LIST_MARK.match(cell) or EMAIL.search(cell)
    return bool(is_data) or holds_a_given_name(cell) or (has_role and key(cell) not in EVERYDAY_HEADINGS)


def possible_titles(body: Grid) -> set[int]:
    """Lines that could be a student or a title, where a title would stand: first, or after a blank line."""
    texts = {number: next(filter(None, row)) for number, row in body.items()}
    lone = {number for number, row in body.items() if sum(map(bool, row)) == 1}
    capitals = {number for number, text in texts.items() if text.isupper()}
    numbers = list(body)[:-1]
    before_a_gap = {number for number in numbers if number + 1 not in body}
    # A trait sets a line off only if most lines lack it.
    odd = {
        number for trait in (lone, capitals, before_a_gap) if len(trait) < len(body) / 2 for number in trait
    }
    found = set()
    at_a_start = False
    for number in numbers:
        text = texts[number]
        at_a_start = at_a_start or number - 1 not in body
        if at_a_start and not label_in(text):
            hints = may_be_a_title(text) or (number in odd and not holds_a_given_name(text))
            at_a_start = hints and number in lone and is_plain_name(text)
            if at_a_start:
                found.add(number)
    return found


def _is_value(cell: str) -> bool:
    return bool(EMAIL.fullmatch(cell) or re.fullmatch(r"\W?\w?\d[\d\W]*", cell))
