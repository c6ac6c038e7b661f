"""The habits of particular school systems, which no heading explains."""

import re
from itertools import islice

from .cells import EMAIL
from .columns import Plan
from .headings import key, keys
from .limits import Grid
from .table import Role

MAX_POINTS_ROWS, MAX_SHEET_TOP = 3, 8
SHEET_TOP = keys("open classroom, class average, classroom openen, klasgemiddelde, lesgroepgemiddelde")
CANVAS_TEST_LOGIN = re.compile("[0-9a-f]{40}")
POWERSCHOOL_GONE = {"1": "inactive", "2": "transferred", "3": "graduated", "4": "inactive"}


def below_classroom_top(grid: Grid) -> int | None:
    """Where the students begin in Google Classroom's sheet of grades, whose names have no headings."""
    top = [number for number, row in islice(grid.items(), MAX_SHEET_TOP) if key(row[0]) in SHEET_TOP]
    first = next((number for number in grid if top and number > top[-1]), None)
    return first if first and any(map(EMAIL.fullmatch, grid[first])) else None


def points_rows(body: Grid, plan: Plan) -> set[int]:
    """A gradebook's dates and points, in any language: they stand first, and lack what each student has."""
    rows, column = list(body.items()), {role: i for i, role in plan.roles.items()}

    def identified(row: list[str]) -> bool:
        return any(cell and (i in plan.ids or EMAIL.fullmatch(cell)) for i, cell in enumerate(row))

    def has_two_names(row: list[str]) -> bool:
        cells = {role: row[i] for role, i in column.items() if i < len(row)}
        return "," in cells.get(Role.FULL, "") or bool(cells.get(Role.GIVEN) and cells.get(Role.FAMILY))

    first = next((place for place, (_number, row) in enumerate(rows) if identified(row)), 0)
    if not 0 < first <= MAX_POINTS_ROWS or not has_two_names(rows[first][1]):
        return set()
    return {
        number
        for number, row in rows[:first]
        if not has_two_names(row) and any(re.search(r"\d", cell) for cell in row)
    }


def is_canvas_test_student(row: list[str], words: list[str]) -> bool:
    """Its name is translated, but its login is always a hash, and the school has no number for it."""
    of_school = [cell for word, cell in zip(words, row, strict=False) if word.startswith("sis") and cell]
    return len(of_school) == 1 and bool(CANVAS_TEST_LOGIN.fullmatch(of_school[0]))


def in_words(cell: str, word: str) -> str:
    """PowerSchool's Enroll_Status is a number."""
    return POWERSCHOOL_GONE.get(cell, cell) if word == "enrollstatus" else cell
