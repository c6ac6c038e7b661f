"""Reads a class list from a file or pasted text, in two steps.

`load_table` reduces the upload to the columns that can be names or decide a skip. `read_roster` turns that
table into names. A preview keeps the table between the steps, so the upload itself is never kept.
"""

from .limits import MAX_BYTES, MAX_NAME_LENGTH, MAX_STUDENTS, RosterError
from .loading import load_table
from .students import Roster, SkippedRow, read_roster
from .table import Column, Role, Skip, Table

__all__ = [
    "MAX_BYTES",
    "MAX_NAME_LENGTH",
    "MAX_STUDENTS",
    "Column",
    "Role",
    "Roster",
    "RosterError",
    "Skip",
    "SkippedRow",
    "Table",
    "load_table",
    "read_roster",
]
