from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import DEFAULT_DB_ALIAS, connections

from classrooms.data.backup import saving, tables
from classrooms.data.backup.archive import Unusable
from classrooms.data.storage import files
from classrooms.management import database
from classrooms.management.base import TurtlesCommand


class Command(TurtlesCommand):
    help = "Write a consistent copy of all data to a file, also while the site is being served."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as 2027-03-01.turtles")
        parser.add_argument("--replace", "--force", action="store_true", help="overwrite FILE if it exists")

    def handle(self, file: Path, replace: bool, **given: Any) -> None:
        try:
            _check_free(file, replace)
            with _readable(file), database.exclusively():
                # Again, as another backup may have taken the name while this one waited.
                _check_free(file, replace)
                _check_data(file)
                saving.save(file.resolve())
        except OSError as error:
            raise CommandError(f"{file} can't be written: {error.strerror or error}") from error
        except files.InUse as error:
            raise CommandError(
                "no backup was made: run this as the user who runs the server, or stop it"
            ) from error
        except Unusable as error:
            raise CommandError(f"no backup was made: the data {error}") from error
        self.stdout.write(f"Saved {file}. It holds students' names: keep it as safe as the site.")


@contextmanager
def _readable(file: Path) -> Iterator[None]:
    """SQLite has to write beside a database even to read it."""
    if files.is_read_only() or files.is_on_a_full_disk():
        with files.working_copy(file.resolve().parent) as copy, files.using(copy):
            yield
    else:
        yield


def _check_data(file: Path) -> None:
    """A server whose data is lost, or that looks in the wrong place, starts as an empty site."""
    migrations = tables.applied(connections[DEFAULT_DB_ALIAS])
    overwrites = file.exists() and file.stat().st_size
    if not migrations or (overwrites and not tables.hold_data(tables.after(migrations))):
        raise CommandError(
            f"there is no data to back up; is {settings.DATA_DIR} the site's TURTLES_DATA_DIR, "
            "and is DATABASE_URL the same as for `turtles serve`?"
        )


def _check_free(file: Path, replace: bool) -> None:
    if not file.exists():
        return
    if not file.is_file():
        raise CommandError(f"{file} is a folder or a device; name a file")
    own = Path(connections[DEFAULT_DB_ALIAS].settings_dict["NAME"]).resolve()
    keys = (settings.DATA_DIR / name for name in ("secret-key", "lti-key"))
    if file.resolve() in (own, Path(f"{own}-wal"), Path(f"{own}-shm"), *keys):
        raise CommandError(f"{file} is part of the site itself; choose another name")
    # Someone who means `restore` and types `backup` must not lose their only copy.
    if file.stat().st_size and not replace:
        raise CommandError(f"{file} exists; choose another name, or add --replace to overwrite it")
