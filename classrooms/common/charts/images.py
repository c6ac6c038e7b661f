"""Charts as images, drawn once."""

import threading
from functools import cache

from django.utils.translation import get_language

from classrooms.common.charts.shapes import Counts, Shape
from classrooms.common.charts.spots import Image
from classrooms.common.sharing import Shared

# Figures are separate objects, but matplotlib's caches of fonts and text are shared.
_drawing = threading.Lock()
_images = Shared(128)


def png(shape: Shape, title: str = "", caption: str = "") -> bytes:
    return drawn(shape, title, caption).png


def drawn(shape: Shape, title: str = "", caption: str = "") -> Image:
    """A shape holds its words already translated, but its numbers are written as it is drawn."""
    return _images((shape, title, caption, get_language()), lambda: _drawn(shape, title, caption))


def _drawn(shape: Shape, title: str, caption: str) -> Image:
    with _drawing:
        from classrooms.common.charts import drawing

        return drawing.image(shape, title, caption)


@cache
def prepare() -> None:
    """Loading matplotlib and its fonts takes as long as a whole review may, so a lobby starts it."""
    threading.Thread(target=png, args=[Counts("", (("0", 1),))], name="charts").start()
