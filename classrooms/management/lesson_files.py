from pathlib import Path

from django.core.management.base import CommandError

from classrooms.common.refusals import Refused
from classrooms.lessons.library import files


def read(path: Path) -> files.Unpacked:
    try:
        with path.open("rb") as file:
            return files.read(file.read(files.MOST_BYTES + 1))
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from error
    except Refused as error:
        raise CommandError(f"{path}: {error}") from error
