"""From a reduced table and its roles to the names of students."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _

from .cells import given_name_first, has_letters, tidy
from .headings import key
from .labels import LEFT, is_student_role, label_in
from .limits import MAX_NAME_LENGTH, MAX_STUDENTS, RosterError, too_many_students
from .table import NAME_ROLES, Role, Row, Skip, Table, Withheld


@dataclass(frozen=True)
class SkippedRow:
    number: int
    why: Skip
    # Empty when the row holds nothing that is safe to show.
    name: str = ""

    @property
    def reason(self) -> str:
        return str(self.why.label)


@dataclass(frozen=True)
class Roster:
    names: tuple[str, ...]
    skipped: tuple[SkippedRow, ...]
    # The number of each name's row.
    rows: tuple[int, ...] = ()


def read_roster(table: Table) -> Roster:
    """The students in their order, given name first. There is at least one, and namesakes are listed each."""
    places = _places(table)
    names: list[str] = []
    numbers: list[int] = []
    skipped: list[SkippedRow] = []
    seen: set[tuple[int, str]] = set()
    for row in table.rows:
        name, why = ("", row.skip) if row.skip else _read_row(row, places)
        if why is None and row.unsure:
            why = Skip.UNSURE
        if why is None and row.person is not None:
            # The name has to match too: brothers and sisters can share a parent's address.
            student = (row.person, key(name))
            why = Skip.REPEATED if student in seen else None
            seen.add(student)
        if why:
            skipped.append(SkippedRow(row.number, why, name))
        else:
            names.append(name)
            numbers.append(row.number)
        if len(names) > MAX_STUDENTS:
            raise too_many_students()
    if not names:
        raise _nobody(skipped)
    return Roster(tuple(names), tuple(skipped), tuple(numbers))


def _places(table: Table) -> dict[Role, int]:
    places: dict[Role, int] = {}
    for place, column in enumerate(table.columns):
        if column.role in places and column.role is not Role.IGNORE:
            raise RosterError(_("Only one column can be “%(role)s”.") % {"role": column.role.label})
        places[column.role] = place
    if not places.keys() & {Role.FULL, Role.GIVEN, Role.FAMILY}:
        raise RosterError(_("No column is marked as the name. Choose one, or head it with “Name”."))
    if Role.FULL in places and len(places.keys() & NAME_ROLES) > 1:
        raise RosterError(_("Choose either a column for the whole name or columns for its parts."))
    return places


def _read_row(row: Row, places: dict[Role, int]) -> tuple[str, Skip | None]:
    cells = {role: row.cells[place] for role, place in places.items()}
    parts = []
    for role in NAME_ROLES:
        cell = cells.get(role, "")
        if isinstance(cell, Withheld):
            return "", cell.why
        parts.append(given_name_first(cell))
    full, given, prefix, family, second_family = parts
    if family.casefold().startswith(prefix.casefold() + " "):
        prefix = ""
    if family.casefold().endswith(" " + second_family.casefold()):
        second_family = ""
    name = tidy(f"{full} {given} {prefix} {family} {second_family}")
    kind, status = cells.get(Role.KIND, ""), cells.get(Role.STATUS, "")
    if not (full or given or family):
        return "", Skip.NO_NAME
    if not has_letters(name):
        return "", Skip.NOT_A_NAME
    if label := label_in(name):
        return name, label
    if isinstance(kind, Withheld) or (kind and not is_student_role(kind)):
        return name, Skip.NOT_A_STUDENT
    if isinstance(status, str) and key(status) in LEFT:
        return name, Skip.LEFT
    return name, Skip.TOO_LONG if len(name) > MAX_NAME_LENGTH else None


def _nobody(skipped: list[SkippedRow]) -> RosterError:
    if not skipped:
        return RosterError(_("The list is empty."))
    ((commonest, _count),) = Counter(row.why for row in skipped).most_common(1)
    example = next(row for row in skipped if row.why is commonest)
    return RosterError(
        _("No students were found. Row %(row)d, for example, was skipped: %(reason)s")
        % {"row": example.number, "reason": example.reason}
    )
