"""The reduced table: all that is left of an upload, and safe to send back to the teacher's browser."""

from collections.abc import Collection, Sequence
from typing import Annotated, Self

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from .limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, RosterError

MAX_KEPT_COLUMNS = 20
# Above a name's limit, since "Last, First" loses its comma.
MAX_TEXT_LENGTH = 80

Text = Annotated[str, StringConstraints(max_length=MAX_TEXT_LENGTH)]


class Role(TextChoices):
    FULL = "full", gettext_lazy("Whole name")
    GIVEN = "given", gettext_lazy("First name")
    PREFIX = "prefix", gettext_lazy("Prefix, such as “van der”")
    FAMILY = "family", gettext_lazy("Last name")
    SECOND_FAMILY = "second_family", gettext_lazy("Second last name")
    KIND = "kind", gettext_lazy("Student or staff")
    STATUS = "status", gettext_lazy("Enrolment status")
    IGNORE = "ignore", gettext_lazy("Not used")


NAME_ROLES = (Role.FULL, Role.GIVEN, Role.PREFIX, Role.FAMILY, Role.SECOND_FAMILY)


class Skip(TextChoices):
    TITLE = "title", gettext_lazy("A title or note, not a student.")
    UNSURE = "unsure", gettext_lazy("This may be a title or headings, and not a student.")
    HEADING = "heading", gettext_lazy("A row of headings.")
    SUMMARY = "summary", gettext_lazy("A row of points, dates or totals.")
    TEST_STUDENT = "test_student", gettext_lazy("A test student.")
    NOT_A_STUDENT = "not_a_student", gettext_lazy("Their role is not student.")
    LEFT = "left", gettext_lazy("No longer enrolled.")
    REPEATED = "repeated", gettext_lazy("The same student as in an earlier row.")
    NO_NAME = "no_name", gettext_lazy("The name is empty.")
    NOT_A_NAME = "not_a_name", gettext_lazy("This does not look like a name.")
    TOO_LONG = "too_long", gettext_lazy("The name is longer than 60 characters.")
    DAMAGED = "damaged", gettext_lazy("Letters of the name were lost. Save the list as CSV UTF-8.")
    FORMULA = "formula", gettext_lazy("The name is a formula without a result.")
    SHIFTED = "shifted", gettext_lazy("More cells than headings. Put a name with a comma in quotes.")


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Column(Part):
    position: int = Field(ge=1, le=MAX_COLUMNS)
    heading: Text
    sample: Text
    role: Role


class Withheld(Part):
    """Stands in for a cell that is no name, as it could be a password in the wrong column."""

    why: Skip


class Row(Part):
    number: int = Field(ge=1)
    cells: tuple[Text | Withheld, ...] = Field(default=(), max_length=MAX_KEPT_COLUMNS)
    # The first row with the same id or e-mail address: enough to spot a repeat without keeping either.
    person: int | None = None
    # Set, and the cells left out, when no choice of columns could make this row a student.
    skip: Skip | None = None
    # It is a student only if the teacher says so.
    unsure: bool = False


class Table(Part):
    columns: tuple[Column, ...] = Field(min_length=1, max_length=MAX_KEPT_COLUMNS)
    rows: tuple[Row, ...] = Field(max_length=MAX_ROWS)
    # The roles are one of several readings, so the teacher should check them.
    guessed: bool = False
    # The sheet that was read, when the workbook has others that were not.
    sheet: Text = ""
    # Other encodings can't be told apart for certain, so the teacher should check the accents.
    not_utf8: bool = False
    # It lists all the users of a system, or all who were in a meeting.
    may_hold_adults: bool = False

    @model_validator(mode="after")
    def _rows_fit_columns(self) -> Self:
        if any(len(row.cells) != len(self.columns) for row in self.rows if row.skip is None):
            raise ValueError("every row needs one cell for each column")
        return self

    @property
    def notices(self) -> list[str]:
        """What the teacher should check before trusting the names."""
        notices = []
        if self.guessed:
            notices.append(_("It is not clear which column is which. Check the names, or add headings."))
        if self.sheet:
            notices.append(_("Only the sheet “%(sheet)s” was read.") % {"sheet": self.sheet})
        if self.may_hold_adults:
            notices.append(_("This list does not say who is a student, so it may hold teachers and parents."))
        return notices

    @property
    def doubt_about_accents(self) -> str:
        """Blank for UTF-8, a workbook or pasted text."""
        if not self.not_utf8:
            return ""
        return _(
            "This file is not UTF-8, so check the accents in the names. If any are wrong, "
            "save it as CSV UTF-8 or xlsx and import it again, or paste the names."
        )

    def with_roles(self, roles: Sequence[str]) -> Self:
        """This table with the teacher's choice of role for each of its columns."""
        if len(roles) != len(self.columns) or any(role not in Role.values for role in roles):
            raise RosterError(
                _("Give each column one role. Columns: %(count)d. Roles: %(roles)s.")
                % {"count": len(self.columns), "roles": ", ".join(Role.values)}
            )
        columns = tuple(
            column.model_copy(update={"role": Role(role)})
            for column, role in zip(self.columns, roles, strict=True)
        )
        return self.model_copy(update={"columns": columns, "guessed": False})

    def with_students(self, numbers: Collection[int]) -> Self:
        """This table with the teacher's word that these rows, if it was unsure of them, are students."""
        rows = (
            row.model_copy(update={"unsure": False}) if row.unsure and row.number in numbers else row
            for row in self.rows
        )
        return self.model_copy(update={"rows": tuple(rows)})

    def to_json(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    @classmethod
    def from_json(cls, text: str) -> Self:
        """The table that `to_json` wrote. It has been through a browser, so nothing in it is trusted."""
        damaged = RosterError(_("The preview was damaged on its way back. Import the list again."))
        if len(text) > MAX_BYTES:
            raise damaged
        try:
            return cls.model_validate_json(text, strict=True)
        except ValueError:
            raise damaged from None
