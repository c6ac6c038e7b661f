"""Draws a shape as a PNG. This module loads matplotlib; `images` imports it when it is first needed."""

import io
import warnings
from collections import Counter
from collections.abc import Hashable
from math import sqrt
from textwrap import fill
from typing import Any
from weakref import WeakKeyDictionary

from django.utils.module_loading import import_string
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from classrooms.common.charts.shapes import Counts, Curves, Dots, Shape, Shares
from classrooms.common.charts.spots import Image, Spot, Spots
from classrooms.common.numbers import decimal, percent

INCHES, DOTS_PER_INCH = (6.4, 4.2), 200
INK, SOFT, RULE, RED = "#1f2d20", "#565a49", "#e2d9c5", "#9b1c1c"
# Series differ in line and marker as well as colour.
STYLES = (("#17324d", "-", "o"), ("#b3541e", "--", "X"), ("#37786b", ":", "s"))
LABEL_SIZE = 14
POINTS_PER_INCH = 72

_spots: WeakKeyDictionary[Axes, dict[Hashable, tuple[float, float, float]]] = WeakKeyDictionary()


def spot(axes: Axes, key: Hashable, x: float, y: float, radius: float = 11) -> None:
    """Notes where something was drawn that may be a student's own. The radius is in points."""
    _spots.setdefault(axes, {})[key] = x, y, radius


def image(shape: Shape, title: str, caption: str) -> Image:
    figure = Figure(INCHES, DOTS_PER_INCH, layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=LABEL_SIZE, colors=INK)
    axes.set_axisbelow(True)
    match shape:
        case Curves():
            _curves(axes, shape)
        case Counts():
            _counts(axes, shape)
        case Shares():
            _shares(axes, shape)
        case Dots():
            _dots(axes, shape)
        case _:
            import_string(shape.drawn_by)(axes, shape)
    for one in figure.axes:
        for label in (one.xaxis.label, one.yaxis.label):
            label.set(size=LABEL_SIZE, color=INK)
    if title:
        figure.suptitle(title, color=INK, weight="bold", size=LABEL_SIZE, wrap=True)
    if caption:
        figure.supxlabel(fill(caption, 90), color=SOFT, size=9, parse_math=False)
    file = io.BytesIO()
    with warnings.catch_warnings():
        # A class's name may be in any script. The chart's table has it whole.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        FigureCanvasAgg(figure).print_figure(file, format="png", pil_kwargs={"compress_level": 3})
    width, height = round(figure.bbox.width), round(figure.bbox.height)
    spots = {}
    for one in figure.axes:
        for key, (x, y, radius) in _spots.pop(one, {}).items():
            across, up = one.transData.transform((x, y))
            spots[key] = Spot(float(across), height - float(up), radius * DOTS_PER_INCH / POINTS_PER_INCH)
    return Image(file.getvalue(), Spots((0, 0, width, height), spots))


def _curves(axes: Axes, shape: Curves) -> None:
    for number, (series, (colour, line, marker)) in enumerate(zip(shape.series, STYLES, strict=False)):
        xs, ys = series.xs, series.ys
        for x, y in zip(xs, ys, strict=True):
            spot(axes, (number, x), x, y)
        if shape.stepped:
            # The last step needs a tread, or the result would be the hardest part to see.
            xs, ys = (*xs, xs[-1] + 0.5), (*ys, ys[-1])
        style = {"drawstyle": "steps-post"} if shape.stepped else {"marker": marker}
        (drawn,) = axes.plot(xs, ys, line, color=colour, linewidth=3, label=series.label)
        drawn.set(**style, clip_on=False, zorder=3, in_layout=False)
        for tick in series.ticks:
            axes.plot(*tick, "|", color=colour, markersize=14, markeredgewidth=2.5, clip_on=False, zorder=3)
        if series.band:
            lows, highs = zip(*series.band, series.band[-1], strict=True)
            axes.fill_between(xs, lows, highs, step="post", color=colour, alpha=0.12, linewidth=0)
    size = 12 if len(shape.events) < 6 and shape.last_call <= 20 else 8
    for call, name in shape.events:
        axes.axvline(call, color=SOFT, linewidth=1, linestyle="-.")
        axes.text(
            call - 0.05, 0.02, name, rotation=90, ha="right", va="bottom", color=SOFT, size=size, clip_on=True
        )
    axes.set(xlim=(0, shape.last_call + 0.5), ylim=(0, 1.03), xlabel=shape.x_label, ylabel=shape.y_label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 4, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=RULE)
    if len(shape.series) > 1:
        legend(axes, 3, columnspacing=1)


def _counts(axes: Axes, shape: Counts) -> None:
    labels, counts = zip(*shape.bars, strict=True)
    if shape.upright_label:
        bars = axes.bar(labels, counts, 0.7, color=STYLES[2][0])
        axes.set(xlabel=shape.upright_label, ylabel=shape.count_label, xlim=_room_for(len(labels)))
    else:
        bars = axes.barh([fill(label, 16) for label in labels], counts, 0.6, color=STYLES[0][0])
        axes.set(xlabel=shape.count_label, ylim=_room_for(len(labels))[::-1])
    for place, count in enumerate(counts):
        spot(axes, place, *((place, count / 2) if shape.upright_label else (count / 2, place)))
    size = LABEL_SIZE if len(labels) < (14 if shape.upright_label else 8) else 9
    axes.tick_params("x" if shape.upright_label else "y", labelsize=size)
    (axes.yaxis if shape.upright_label else axes.xaxis).set_major_locator(MaxNLocator(6, integer=True))
    figures = [decimal(count, 0 if isinstance(count, int) else 1) for count in counts]
    axes.bar_label(bars, figures, padding=3, size=size, color=INK)
    axes.margins(0.1)
    if not any(counts):
        (axes.set_ylim if shape.upright_label else axes.set_xlim)(0, 1)


def _room_for(bars: int) -> tuple[float, float]:
    """A lone bar must not fill the chart."""
    spare = max(0.6, (4 - bars) / 2)
    return -spare, bars - 1 + spare


def _shares(axes: Axes, shape: Shares) -> None:
    size = LABEL_SIZE if len(shape.bars) < 8 else 9
    for place, (_label, share) in enumerate(shape.bars):
        spot(axes, place, place - 0.18, share.value / 2)
        reach = [[share.value - share.low], [share.high - share.value]]
        lines, top = (reach, share.high) if shape.with_intervals else (None, share.value)
        axes.bar(place, share.value, 0.6, color="#8fb4d6", yerr=lines, capsize=6, ecolor=INK)
        axes.text(place, top + 0.02, percent(share.value), ha="center", size=size, weight="bold")
    axes.set_xticks(range(len(shape.bars)), [fill(label, 16) for label, _share in shape.bars])
    axes.set(ylim=(0, 1.1), ylabel=shape.label, xlim=_room_for(len(shape.bars)))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=RULE)


def _dots(axes: Axes, shape: Dots) -> None:
    # Several classes' marks would hide each other.
    size = 70 / max(1, sqrt(sum(len(series.xs) for series in shape.series) / 60))
    for series, (colour, _line, marker) in zip(shape.series, STYLES, strict=False):
        if crowds := Counter(zip(series.xs, series.ys, strict=True)):
            xs, ys = zip(*crowds, strict=True)
            for dot in crowds:
                spot(axes, dot, *dot)
            sizes = [size * sqrt(count) for count in crowds.values()]
            axes.scatter(xs, ys, sizes, color=colour, marker=marker, alpha=0.75, label=series.label)
    # Whole numbers, which every language writes alike.
    axes.set_xticks(range(1, 5))
    axes.set(xlim=(0.9, 4.1), ylim=(-0.8, shape.last_call + 1), xlabel=shape.x_label, ylabel=shape.y_label)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 4, 10]))
    axes.grid(color=RULE)
    legend(axes, 3, columnspacing=1)


def legend(axes: Axes, ncols: int = 2, fontsize: int = 12, **style: Any) -> None:
    axes.legend(
        loc="lower center", bbox_to_anchor=(0.5, 1), ncols=ncols, frameon=False, fontsize=fontsize, **style
    )
