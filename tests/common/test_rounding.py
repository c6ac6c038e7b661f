"""A child who checks a figure by hand gets the one on the screen."""

import re
from pathlib import Path

import pytest
from django.template import Context, Template
from django.utils import translation

from classrooms.common.numbers import decimal, percent, points, signed

ROOT = Path(__file__).parents[2]
OTHER_ROUNDING = re.compile(r"(?<![\w.])round\(|[:%]\.\d+[f%]|floatformat|toFixed|Math\.round")
NO_FIGURES = {
    "board_map.py",
    "board.py",
    "spiral.py",
    "picture.py",
    "feed.py",
    "room.py",
    "spots.py",
    "d3-array.min.js",
}
"""They round places on a drawing, colours and milliseconds."""


def test_every_share_of_a_class_is_rounded_as_in_long_division():
    for whole in range(1, 201):
        for part in range(1, whole):
            assert points(part / whole) == min(max((200 * part + whole) // (2 * whole), 1), 99), (part, whole)


def test_every_mean_of_a_class_is_rounded_as_in_long_division():
    for turtles in range(1, 41):
        for total in range(9 * turtles):
            tenths = (20 * total + turtles) // (2 * turtles)
            assert decimal(total / turtles) == f"{tenths // 10}.{tenths % 10}"


@pytest.mark.parametrize(
    ("shown", "right"),
    [
        (lambda: percent(5 / 8), "63%"),
        (lambda: decimal(4.25), "4.3"),
        (lambda: decimal(2.675, 2), "2.68"),
        (lambda: decimal(-0.04), "0.0"),
        (lambda: signed(0.5), "+1"),
        (lambda: signed(100 * (3 / 8 - 1 / 2)), "−13"),
        (lambda: signed(-0.04, 1), "0.0"),
    ],
)
def test_a_half_goes_up(shown, right):
    assert shown() == right


def test_a_template_rounds_the_same_way_in_its_language():
    with translation.override("nl"):
        assert Template("{{ mean|decimal:2 }}").render(Context({"mean": 1.005})) == "1,01"


def test_no_page_chart_or_script_rounds_by_itself():
    sources = [
        *ROOT.glob("classrooms/**/*.py"),
        *ROOT.glob("templates/**/*.html"),
        *ROOT.glob("static/**/*.js"),
    ]
    found = {
        path.name: len(uses)
        for path in sources
        if path.name not in NO_FIGURES and (uses := OTHER_ROUNDING.findall(path.read_text("utf-8")))
    }
    # Sizes and places on drawings, whether two starts share a rank, and the browser's own rounding half up.
    drawn = {"drawing.py": 2, "drawing.js": 2, "comparison_drawings.py": 3, "results.py": 2}
    assert found == {**drawn, "experiments.py": 1, "report.py": 1, "figures.js": 2}
