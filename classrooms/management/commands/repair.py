from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from classrooms.common.installation import command
from classrooms.data.storage import files, salvage
from classrooms.management import database
from classrooms.management.base import TurtlesCommand
from classrooms.models import Classroom, Season, Teacher


class Command(TurtlesCommand):
    help = "Replace a damaged SQLite database by all that can still be read of it."

    def handle(self, **given: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                f"only SQLite is repaired; for PostgreSQL, use `{command('restore')}` on a new database"
            )
        if not files.is_damaged():
            self.stdout.write("The database is not damaged, so nothing was changed.")
            return
        try:
            with (
                database.not_served(),
                database.exclusively(),
                files.working_copy(files.main_file().parent) as copy,
            ):
                losses = salvage.rebuild(copy, sound := copy.with_name("sound"))
                kept = files.set_aside()
                sound.replace(files.main_file())
                files.keep_private()
        except salvage.Hopeless as error:
            raise CommandError(
                f"nothing was changed: the database {error}; run `{command('restore')} FILE --replace` "
                f"with a "
                f"backup, or move {files.main_file().name} and the files named after it out of "
                f"{settings.DATA_DIR} to start empty"
            ) from error
        except (OSError, files.InUse) as error:
            raise CommandError(f"nothing was changed: {error}; a repair needs room for two copies") from error
        self.stdout.write(
            f"Repaired. Teachers: {Teacher.objects.count()}. Classes: {Classroom.objects.count()}. "
            f"Seasons: {Season.objects.count()}. Teachers must sign in again."
        )
        for line in _lines(losses):
            self.stdout.write(line.replace("classrooms_", ""))
        self.stdout.write(f"The damaged file is now {kept}")


def _lines(losses: salvage.Losses) -> list[str]:
    found = {
        "Rows could not be read in": sorted(losses.unreadable),
        "Rows that belonged to those are gone too": [
            f"{n} of {table}" for table, n in losses.orphans.items()
        ],
        "Seasons that had lost a part, and are deleted": losses.seasons,
        "Classes that had lost their teachers, and are now an administrator's": losses.adopted,
    }
    return [f"{what}: {', '.join(items)}." for what, items in found.items() if items] or ["Nothing was lost."]
