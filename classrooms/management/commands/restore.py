from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import DatabaseError

from classrooms.common import trouble
from classrooms.common.installation import command
from classrooms.data.backup import restoring
from classrooms.data.backup.archive import Unusable
from classrooms.data.storage import files
from classrooms.management import database
from classrooms.management.base import TurtlesCommand
from classrooms.models import Classroom, Season, Teacher


class Command(TurtlesCommand):
    help = "Put the data from a backup in place. It refuses a damaged file, and a site that has data."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--replace", "--force", action="store_true", help="delete all the data that the site has now"
        )

    def handle(self, file: Path, replace: bool, **given: Any) -> None:
        if files.is_read_only():
            raise CommandError(f"nothing was restored: {trouble.Trouble.READ_ONLY.advice}")
        try:
            with restoring.rebuilt(file) as (heading, source):
                if files.is_damaged():
                    self._set_damaged_aside(replace)
                database.migrate()
                with database.exclusively():
                    restoring.put_in_place(source, replace)
        except Unusable as error:
            raise CommandError(f"nothing was restored: {file} {error}") from error
        except restoring.Occupied as error:
            raise CommandError(
                f"nothing was restored: this site already has data; keep it with `{command('backup')}`, "
                "then add --replace to overwrite it"
            ) from error
        except (DatabaseError, OSError) as error:
            found = trouble.behind(error)
            raise CommandError(f"nothing was restored: {found.advice if found else error}") from error
        self.stdout.write(
            f"Restored the backup of {heading.made_at:%Y-%m-%d %H:%M} UTC. Teachers must sign in again.\n"
            f"Teachers: {Teacher.objects.count()}. Classes: {Classroom.objects.count()}. "
            f"Seasons: {Season.objects.count()}."
        )

    def _set_damaged_aside(self, replace: bool) -> None:
        if not replace:
            raise CommandError(
                "nothing was restored: this site's database is damaged; add --replace to put the backup "
                "in its "
                f"place, or keep what can be read of it with `{command('repair')}`"
            )
        with database.not_served():
            self.stdout.write(f"The damaged database is now {files.set_aside()}")
