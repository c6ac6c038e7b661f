"""Draws the class's strikes beside their expectation. This module loads matplotlib."""

from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from classrooms.common.charts.drawing import INK, legend, spot
from classrooms.common.numbers import decimal
from classrooms.race.lessons.evidence import Strikes

WIDTH = 0.42


def strikes(axes: Axes, shape: Strikes) -> None:
    labels, tallies = zip(*shape.bars, strict=True)
    seen, expected = zip(*tallies, strict=True)
    places = range(len(labels))
    ours = axes.bar([at - WIDTH / 2 for at in places], seen, WIDTH, color="#17324d", label=shape.seen)
    style = {"color": "#fbe7a1", "edgecolor": "#7a5a00", "hatch": "/", "label": shape.expected}
    usual = axes.bar([at + WIDTH / 2 for at in places], expected, WIDTH, **style)  # type: ignore[arg-type]
    size = 13 if max(expected) < 100 else 10
    axes.bar_label(ours, [str(count) for count in seen], padding=3, size=size, color=INK, weight="bold")
    axes.bar_label(usual, [decimal(mean) for mean in expected], padding=3, size=size, color=INK)
    for at in places:
        spot(axes, at, at - WIDTH / 2, seen[at] / 2)
    axes.set_xticks(places, [fill(label, 9, break_long_words=False) for label in labels])
    axes.set_ylim(0, 1.12 * max(1, *seen, *expected))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    legend(axes, fontsize=14)
