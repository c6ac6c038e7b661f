"""The habits of particular school systems, which no heading explains."""

import re
from itertools import islice

from .cells import EMAIL
from .columns import Plan
from .headings import key, keys
from .labels import GUESTS
from .limits import Grid
from .table import Role

MAX_POINTS_ROWS, MAX_SHEET_TOP = 3, 8
SHEET_TOP = keys("open classroom, class average, classroom openen, klasgemiddelde, lesgroepgemiddelde")
CANVAS_TEST_LOGIN = re.compile("[0-9a-f]{40}")
# Headings of OneRoster, School Data Sync, Microsoft Entra and Google Workspace, which list every account.
OF_ALL_USERS = keys("sourced id, user principal name, org unit path")
YES, NO = keys("yes, y, true, 1, x, ja, sí"), keys("no, n, false, 0, nee")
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


def may_hold_adults(words: list[str], body: Grid, plan: Plan) -> bool:
    """Whether it lists everyone in a system or a meeting, and no role says who is a student."""
    kinds = [i for i, role in plan.roles.items() if role is Role.KIND]
    roles = {row[i] for i in kinds for row in body.values() if i < len(row) and row[i]}
    if roles:
        return any(key(role) in GUESTS for role in roles)
    return any(word.removesuffix("required") in OF_ALL_USERS for word in words)


def in_words(cell: str, word: str) -> str:
    """PowerSchool's Enroll_Status is a number, and "Is teacher" is a yes or a no."""
    if word in ("isstudent", "isteacher", "isstaff") and key(cell) in YES + NO:
        return "student" if (key(cell) in YES) == (word == "isstudent") else "staff"
    return POWERSCHOOL_GONE.get(cell, cell) if word == "enrollstatus" else cell
