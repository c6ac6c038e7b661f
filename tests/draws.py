"""The site's own draws, made repeatable: a test gets the same decks, landscapes, codes and names every time.

`TEST_DRAWS=anything` gives every test other ones. Only tests import this, so no real site can be seeded.
"""

import importlib
import os
import random

from django.apps import AppConfig
from django.conf import settings

DRAWING = [
    "classrooms.common.codes",
    "classrooms.home_range.forms.settings",
    "classrooms.live.turtle_names",
    "classrooms.coursework.seasons",
]
"""Cookies, links and stamps stay random: they only have to differ, and no result follows from their value."""


def begin(test):
    """Through a file, so that the server's process follows from test to test. Returns the test's seed."""
    seed = f"{test} {os.environ.get('TEST_DRAWS', '')}"
    fresh = settings.DATA_DIR / "draws.new"
    fresh.write_text(seed, encoding="utf-8")
    fresh.replace(settings.DATA_DIR / "draws")
    return seed


class Draws:
    """Stands in for `secrets` in one module, so that a draw more in one changes none in the others."""

    def __init__(self, purpose):
        self.purpose, self.seed = purpose, None

    def _stream(self):
        file = settings.DATA_DIR / "draws"
        seed = file.read_text(encoding="utf-8") if file.exists() else ""
        if seed != self.seed:
            self.seed, self.stream = seed, random.Random(f"{self.purpose} {seed}")
        return self.stream

    def choice(self, options):
        return self._stream().choice(options)

    def randbelow(self, limit):
        return self._stream().randrange(limit)

    def token_hex(self, size):
        return self._stream().randbytes(size).hex()


class Seeded(AppConfig):
    name = "tests.draws"

    def ready(self):
        for module in DRAWING:
            importlib.import_module(module).secrets = Draws(f"{settings.DRAWS_OF} {module}")
