"""Where the copies lie that are taken before a migration or a repair."""

from pathlib import Path

from django.conf import settings


def copies_folder() -> Path:
    return Path(settings.DATA_DIR) / "before-migration"


def damaged_folder() -> Path:
    return Path(settings.DATA_DIR) / "damaged"
