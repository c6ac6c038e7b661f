"""Django in this process, on a data folder that is deleted afterwards."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django


@contextmanager
def throwaway_site() -> Iterator[str]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(dict.fromkeys(("DATABASE_URL", "REDIS_URL", "TURTLES_PUBLIC_URL"), ""))
        os.environ.update(TURTLES_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="turtlesite.settings")
        django.setup()
        yield folder
