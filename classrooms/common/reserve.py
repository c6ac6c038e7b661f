"""Room on the disk that is kept for when it is full. Even deleting needs some."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

SHARE_BYTES = 8 * 2**20
"""One share is given up so that a lesson can go on, and one so that a teacher can delete."""
FULL_BYTES, LOW_BYTES, AMPLE_BYTES = 2**18, 2 * SHARE_BYTES, 8 * SHARE_BYTES
_FOR_PLAY, _FOR_DELETING = "reserve-1", "reserve-2"


def free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def refill() -> None:
    for path in map(_path, (_FOR_DELETING, _FOR_PLAY)):
        if connection.vendor == "sqlite" and not path.exists() and free_bytes() > AMPLE_BYTES:
            # Zeros would take no room on a disk that compresses.
            path.write_bytes(os.urandom(SHARE_BYTES))


def make_room_to_play() -> None:
    _give_up(_FOR_PLAY)


def make_room_to_delete() -> None:
    if free_bytes() < SHARE_BYTES:
        _give_up(_FOR_DELETING)


def _give_up(name: str) -> None:
    with suppress(OSError):
        _path(name).unlink()


def _path(name: str) -> Path:
    return Path(settings.DATA_DIR) / name
