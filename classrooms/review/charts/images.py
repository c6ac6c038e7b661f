"""Charts as images, drawn once."""

import threading
from functools import cache, lru_cache
from importlib import import_module

from classrooms.review.charts.shapes import Shape

# Figures are separate objects, but matplotlib's caches of fonts and text are shared.
_drawing = threading.Lock()


@lru_cache(maxsize=64)
def png(shape: Shape, title: str = "") -> bytes:
    from classrooms.review.charts import drawing

    with _drawing:
        return drawing.png(shape, title)


@cache
def prepare() -> None:
    """Loading matplotlib takes longer than a review may, so it starts while a lesson is in its lobby."""
    threading.Thread(target=import_module, args=[f"{__package__}.drawing"], name="charts").start()
