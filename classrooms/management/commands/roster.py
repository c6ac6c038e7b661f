"""`turtles roster FILE`: the names that an import would add."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from classrooms.roster.reading import MAX_BYTES, Role, RosterError, Skip, Table, load_table, read_roster
from classrooms.roster.reading.table import NAME_ROLES


def _which_columns(table: Table) -> str:
    said = _("No column is marked as the name. Give --columns a role for each of %(columns)s: %(roles)s.")
    columns = ", ".join(f"“{column.heading or column.sample}”" for column in table.columns)
    return said % {"columns": columns, "roles": ", ".join(Role.values)}


class Command(BaseCommand):
    help = "Prints the names that importing a class list would add. Skipped rows go to standard error."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a CSV, TSV, xlsx or plain text file")
        parser.add_argument(
            "--columns",
            metavar="ROLES",
            help=f"a role for each column that may hold names, between commas: {', '.join(Role.values)}",
        )
        parser.add_argument(
            "--keep", metavar="ROW", type=int, action="append", help="a row that may be a title is a student"
        )

    def handle(
        self, *args: Any, file: Path, columns: str | None, keep: list[int] | None, **options: Any
    ) -> None:
        try:
            with file.open("rb") as source:
                table = load_table(source.read(MAX_BYTES + 1))
            if columns is not None:
                table = table.with_roles([role.strip() for role in columns.split(",")])
            elif all(column.role not in NAME_ROLES for column in table.columns):
                raise CommandError(_which_columns(table))
            roster = read_roster(table.with_students(keep or ()))
        except OSError as error:
            raise CommandError(
                _("Cannot read %(file)s: %(cause)s.") % {"file": file, "cause": error.strerror}
            ) from None
        except RosterError as error:
            raise CommandError(str(error)) from None
        for notice in filter(None, [*table.notices, table.doubt_about_accents]):
            self.stderr.write(notice)
        if table.guessed:
            roles = ",".join(column.role for column in table.columns)
            self.stderr.write(_("They were read as with --columns %(roles)s.") % {"roles": roles})
        for row in roster.skipped:
            line = (
                _("Skipped row %(row)d (%(name)s): %(reason)s")
                if row.name
                else _("Skipped row %(row)d: %(reason)s")
            )
            self.stderr.write(line % {"row": row.number, "name": row.name, "reason": row.reason})
            if row.why is Skip.UNSURE:
                self.stderr.write(_("If it is a student, add --keep %(row)d.") % {"row": row.number})
        self.stdout.write("\n".join(roster.names))
