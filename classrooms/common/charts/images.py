"""Charts as images, drawn once."""

import threading
from functools import cache, lru_cache

from django.utils.translation import get_language

from classrooms.common.charts.shapes import Counts, Shape

# Figures are separate objects, but matplotlib's caches of fonts and text are shared.
_drawing = threading.Lock()


def png(shape: Shape, title: str = "", caption: str = "") -> bytes:
    return kept(shape, title, caption, get_language())


@lru_cache(maxsize=64)
def kept(shape: Shape, title: str, caption: str, language: str) -> bytes:
    """A shape holds its words already translated, but its numbers are written as it is drawn."""
    with _drawing:
        from classrooms.common.charts import drawing

        return drawing.png(shape, title, caption)


@cache
def prepare() -> None:
    """Loading matplotlib and its fonts takes as long as a whole review may, so a lobby starts it."""
    threading.Thread(target=png, args=[Counts("", (("0", 1),))], name="charts").start()
