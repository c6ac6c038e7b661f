"""What a whole class asks for at once is made once."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from classrooms.common.charts import drawing, images
from classrooms.common.charts.shapes import Counts
from classrooms.common.charts.spots import Image, Spots
from classrooms.common.sharing import Shared


def test_a_chart_is_drawn_once_however_many_wait_for_it(monkeypatch):
    drawn, asked, shape = [], threading.Semaphore(0), Counts("Turtles", (("Shy", 3),))

    def draw(*what):
        drawn.append(what)
        for _ in range(8 * (len(drawn) == 1)):
            assert asked.acquire(timeout=30)
        return Image(b"image", Spots((0, 0, 1, 1), {}))

    def ask(_student):
        asked.release()
        return images.png(shape)

    monkeypatch.setattr(images, "_images", Shared(4))
    monkeypatch.setattr(drawing, "image", draw)
    with ThreadPoolExecutor(8) as students:
        assert set(students.map(ask, range(8))) == {b"image"}
    assert [what for what in drawn if what[0] == shape] == [(shape, "", "")]


def test_a_failure_is_not_kept():
    shared = Shared(4)
    with pytest.raises(ZeroDivisionError):
        shared("key", lambda: 1 / 0)
    assert shared("key", lambda: 2) == shared("key", lambda: 3) == 2
