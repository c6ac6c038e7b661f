"""How large a roster may be, and the one error that reading it raises."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

MEGABYTE = 1024 * 1024
MAX_BYTES = 2 * MEGABYTE
MAX_STUDENTS = 2000
MAX_NAME_LENGTH = 60
# A school's export lists staff and parents too, so there may be far more rows than students.
MAX_ROWS = 10_000
# Only a gradebook is wider, and its names are on the left.
MAX_COLUMNS = 100
MAX_CELL_LENGTH = 300

# The rows of the upload that are not blank, by the number that a spreadsheet shows for them.
Grid = dict[int, list[str]]


class RosterError(ValueError):
    """The roster cannot be read. The message is one translated line that names the cause."""


def too_large() -> RosterError:
    return RosterError(
        _("The list is larger than %(size)d MB. Keep only the names, and import one class at a time.")
        % {"size": MAX_BYTES // MEGABYTE}
    )


def too_many_students() -> RosterError:
    return RosterError(_("The list has more than 2,000 students. Import one class at a time."))


def bounded_grid(rows: Iterable[tuple[int, Sequence[str]]]) -> Grid:
    """Collects rows, and stops reading as soon as there are too many."""
    grid: Grid = {}
    for number, row in rows:
        if not any(row):
            continue
        cells = [cell[:MAX_CELL_LENGTH].strip() for cell in row[:MAX_COLUMNS]]
        if any(cells):
            grid[number] = cells
            if len(grid) > MAX_ROWS:
                raise too_many_students()
    return grid
