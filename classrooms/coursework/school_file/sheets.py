"""What a CSV file and a workbook's sheet have in common, and how large either may be."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Protocol

from django.utils.translation import gettext as _

from classrooms.roster.reading.limits import MAX_ROWS, MEGABYTE, Grid, RosterError, bounded_grid

MOST_BYTES = 7 * MEGABYTE
"""A workbook may hold pictures."""
WIDEST = 1000
"""In columns. Every row is padded to the widest, so one long row could make a huge file."""


@dataclass(frozen=True)
class Filling:
    """What goes into one column. Rows count from 1, and places from 0."""

    place: int
    is_new: bool
    cells: Mapping[int, str | Decimal]
    """By row. Other rows stay as they are."""
    names: int = 0
    """The place of the names that it belongs with."""
    in_percent: bool = False
    needs_point: bool = False
    """Whatever decimal mark the rest of the file has."""


class Sheet(Protocol):
    name: str
    ending: str
    is_open: bool
    """Whether it was in front when the file was saved."""
    grid: Grid

    def row(self, number: int) -> list[str]:
        """All of it. The grid has only the first columns."""

    def is_formula(self, number: int, place: int) -> bool: ...

    def is_percentage(self, number: int, place: int) -> bool:
        """Whether the cell is formatted as one, even while it is empty."""

    def spare_column(self, rows: Sequence[int], names: int) -> int:
        """The place for a new column beside these rows, whose names are at that place."""

    def filled(self, filling: Filling) -> bytes:
        """The whole file."""


def grid_of(rows: Iterable[tuple[int, Sequence[str]]]) -> Grid:
    filled = list(islice(((number, row) for number, row in rows if any(row)), MAX_ROWS + 1))
    if len(filled) > MAX_ROWS:
        raise too_many_rows()
    return bounded_grid(filled)


def bounded_width(width: int) -> int:
    if width > WIDEST:
        raise RosterError(
            _("The file has more than %(most)d columns. Delete some, and save it again.") % {"most": WIDEST}
        )
    return width


def too_large() -> RosterError:
    return RosterError(
        _(
            "The gradebook is larger than %(size)d MB. Export only this class, "
            "or copy its sheet to a new workbook, without the pictures."
        )
        % {"size": MOST_BYTES // MEGABYTE}
    )


def too_many_rows() -> RosterError:
    return RosterError(
        _("The gradebook has more than 2,000 students or 10,000 rows. Export only this class.")
    )


def not_a_gradebook(cause: str) -> RosterError:
    return RosterError(_("%(cause)s Export or save your gradebook as CSV or xlsx.") % {"cause": cause})
