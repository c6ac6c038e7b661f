"""A report of several sections, each under a title or headings of its own, as one table."""

import re
from collections import Counter
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from .cells import tidy
from .headings import EMAIL_HEADINGS, ID_HEADINGS, ROLE_OF, heading_key, is_heading, key, keys, names_a_name
from .labels import is_caption, is_staff_role, is_student_role, label_in
from .limits import MAX_COLUMNS, Grid, RosterError
from .table import NAME_ROLES, Skip

NUMBERED = re.compile(r"(\d{1,2})\. +(?=\w)")
# Singular, most of these are family names too.
OF_ADULTS = keys("staff, faculty, personal, profesorado, docenten, leraren, eltern")

# A heading's key, and how many columns before it have the same.
Label = tuple[str, int]


@dataclass
class Report:
    grid: Grid
    # The rows that their place in the report rules out.
    skips: dict[int, Skip] = field(default_factory=dict)


def joined(grid: Grid) -> Report:
    """Sections with other columns get the same ones, so that one choice of roles fits them all."""
    headings = {number: _labels(row) for number, row in grid.items() if _heads_a_table(row)}
    report = Report(grid, _ruled_out_by_titles(grid, headings))
    layouts = {number: labels for number, labels in headings.items() if number + 1 not in headings}
    layouts = {number: labels for number, labels in layouts.items() if number not in report.skips}
    if len(set(layouts.values())) > 1:
        _align(report, layouts)
    return report


def _heads_a_table(row: list[str]) -> bool:
    if len(row) < 2 or is_caption(row) or any(cell.replace(".", "").isdigit() or "@" in cell for cell in row):
        return False
    known = {word for word in map(heading_key, row) if is_heading(word)}
    named = {word for word in known if names_a_name(word) and not is_student_role(word)}
    return (len(known) > 1 and bool(named)) or (bool(named & {"name", "fullname"}) and all(row[:2]))


def _labels(row: list[str]) -> tuple[Label, ...]:
    seen: Counter[str] = Counter()
    labels = []
    for word in map(heading_key, row):
        labels.append((word, seen[word]))
        seen[word] += 1
    while not labels[-1][0]:
        labels.pop()
    return tuple(labels)


def _ruled_out_by_titles(grid: Grid, headings: dict[int, tuple[Label, ...]]) -> dict[int, Skip]:
    """The titles, the people under one such as "Teachers", and a numbered section that lists nobody."""
    numbers, skips = list(grid), {}
    below: Skip | None = None
    chapter = 0
    for before, number, after in zip([0, *numbers], numbers, [*numbers[1:], 0], strict=False):
        filled = [cell for cell in grid[number] if cell]
        is_numbered = after in headings and NUMBERED.match(filled[0]) and number > before + 1
        if (len(filled) == 1 or is_numbered) and number not in headings:
            mark = NUMBERED.match(filled[0])
            title = tidy(filled[0][mark.end() if mark else 0 :])
            is_chapter = bool(mark and headings) and (
                after in headings or bool(mark and int(mark[1]) == chapter + 1 > 1)
            )
            is_label = label_in(title) in (Skip.TITLE, Skip.HEADING)
            if (
                is_chapter
                or _names_adults(title)
                or (after in headings and (is_label or number > before + 1))
            ):
                chapter = int(mark[1]) if mark and is_chapter else chapter
                lists_nobody = Skip.TITLE if is_chapter and after not in headings else None
                below = Skip.NOT_A_STUDENT if _names_adults(title) else lists_nobody
                skips[number] = Skip.TITLE
                continue
            if is_label or number > before + 1:
                below = None if below is Skip.NOT_A_STUDENT else below
        if below:
            skips[number] = Skip.HEADING if number in headings else below
    return skips


def _names_adults(title: str) -> bool:
    words = re.split(r" (?:and|en|y|&) |/", title.removesuffix(":"))
    return all(
        key(word) in OF_ADULTS or (word.lower().endswith("s") and is_staff_role(word)) for word in words
    )


def _align(report: Report, layouts: dict[int, tuple[Label, ...]]) -> None:
    grid, first = report.grid, min(layouts)
    names = _of_names(layouts[first])
    if odd := next((number for number, labels in layouts.items() if _of_names(labels) != names), None):
        raise RosterError(
            _("Row %(row)d starts a second table with other columns. Import one table at a time.")
            % {"row": odd}
        )
    cells = {
        label: cell for n, labels in layouts.items() for label, cell in zip(labels, grid[n], strict=False)
    }
    columns = list(cells)[:MAX_COLUMNS]
    report.grid, labels = dict(grid), layouts[first]
    earlier: dict[tuple[str, ...], dict[tuple[Label, ...], list[dict[Label, str]]]] = {}
    for number, row in grid.items():
        if number in layouts:
            labels, report.grid[number] = layouts[number], [cells[label] for label in columns]
        elif number > first and number not in report.skips:
            values = dict(zip(labels, row, strict=False))
            report.grid[number] = [values.get(label, "") for label in columns]
            namesakes = earlier.setdefault(tuple(key(values.get(label, "")) for label in names), {})
            others = (other for layout, rows in namesakes.items() if layout != labels for other in rows[:20])
            if any(_could_be_one(values, other) for other in others):
                report.skips[number] = Skip.REPEATED
            namesakes.setdefault(labels, []).append(values)


def _of_names(labels: tuple[Label, ...]) -> list[Label]:
    return sorted(label for label in labels if ROLE_OF.get(label[0]) in NAME_ROLES)


def _could_be_one(row: dict[Label, str], other: dict[Label, str]) -> bool:
    """Another kind of section tells more about the same people, unless an id says that they differ."""
    ids = [label for label in row.keys() & other.keys() if label[0] in ID_HEADINGS + EMAIL_HEADINGS]
    return all(key(row[label]) == key(other[label]) for label in ids if row[label] and other[label])
