"""Draws the shapes of fair tests and generations. It loads matplotlib."""

from collections import Counter
from math import copysign
from statistics import fmean
from textwrap import fill, shorten
from typing import cast

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from classrooms.common.charts.drawing import INK, RED, RULE, SOFT, legend, spot
from classrooms.common.numbers import decimal, signed
from classrooms.home_range.review.charts.experiment_shapes import Pairs, Runs, Shuffles, Spread, Tree
from games.home_range.turtle import BOLDNESS

WORLDS = (("#8fb4d6", "#17324d", "", "-"), ("#f0a868", "#8a3c0e", "//", "--"))
"""Fill, ink, hatching and line: they differ in more than colour."""
GREY = "#d8d8d8"
SIZE, PILES, ABREAST = 14, 7, 6


def draw(axes: Axes, shape: Pairs | Shuffles | Spread | Tree | Runs) -> None:
    match shape:
        case Pairs():
            (_one_pair if len(shape.groups) == 1 else _pairs)(axes, shape)
        case Shuffles():
            _shuffles(axes, shape)
        case Spread():
            for number, panel in enumerate(_panels(axes, len(shape.populations))):
                _spread(panel, shape, number)
        case Tree():
            for number, panel in enumerate(_panels(axes, len(shape.populations))):
                _tree(panel, shape, number)
        case Runs():
            _runs(axes, shape)


def _one_pair(axes: Axes, shape: Pairs) -> None:
    [(_name, values)] = shape.groups
    for place, (value, (colour, ink, hatch, _line)) in enumerate(zip(values, WORLDS, strict=False)):
        bar = axes.bar(place, value or 0, 0.62, color=colour, edgecolor=ink, hatch=hatch)
        spot(axes, place, place, (value or 0) / 2)
        axes.bar_label(bar, [_figure(value, shape)], padding=4, size=30, weight="bold", color=INK)
    axes.set_xticks(range(len(values)), [fill(name, 20) for name in shape.worlds], size=17)
    axes.set(ylabel=fill(shape.label, 30), xlim=(-0.6, 1.6), ylim=(0, _top(shape) * 1.25))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))


def _pairs(axes: Axes, shape: Pairs) -> None:
    cast(Figure, axes.figure).set_figheight(max(4.2, 1.2 + 0.5 * len(shape.groups)))
    height = 0.8 / len(shape.worlds)
    for number, (name, (colour, ink, hatch, _line)) in enumerate(zip(shape.worlds, WORLDS, strict=False)):
        values = [group[number] for _name, group in shape.groups]
        places = [place + (number + 0.5) * height - 0.4 + 0.3 * (place > 0) for place in range(len(values))]
        lengths = [value or 0 for value in values]
        bars = axes.barh(places, lengths, height, color=colour, edgecolor=ink, hatch=hatch, label=name)
        for group, (place, length) in enumerate(zip(places, lengths, strict=True)):
            spot(axes, group if len(shape.worlds) == 1 else (group, number), length / 2, place)
        axes.bar_label(bars, [_figure(value, shape) for value in values], padding=3, size=12, color=INK)
    names = [fill(shorten(name, 40, placeholder="…"), 20) for name, _values in shape.groups]
    axes.set_yticks(
        [place + 0.3 * (place > 0) for place in range(len(names))], names, size=12, parse_math=False
    )
    axes.get_yticklabels()[0].set_fontweight("bold")
    axes.set(xlabel=shape.label, xlim=(0, _top(shape) * 1.12))
    axes.xaxis.set_major_formatter(lambda value, _place: decimal(value, shape.places))
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=not shape.places, steps=[1, 2, 5, 10]))
    axes.invert_yaxis()
    if len(shape.worlds) > 1:
        legend(axes)


def _top(shape: Pairs) -> float:
    return max(1, *(value or 0 for _name, values in shape.groups for value in values))


def _figure(value: float | None, shape: Pairs) -> str:
    return "–" if value is None else decimal(value, shape.places)


def _shuffles(axes: Axes, shape: Shuffles) -> None:
    reach = max(abs(shape.real), *(abs(gap) for gap, _large in shape.gaps)) or 1
    # The real gap lies between two piles, so that no dot stands on its wrong side.
    width = abs(shape.real) / steps if (steps := round(PILES * abs(shape.real) / reach)) else reach / PILES
    reach, piles = reach + 1.2 * width, Counter[float]()
    dots: dict[bool, list[tuple[float, float]]] = {False: [], True: []}
    for number, (gap, large) in enumerate(sorted(shape.gaps, key=lambda dot: dot[1])):
        pile = copysign(int(abs(gap) / width + 1e-9) + 0.5, gap or number % 2 - 0.5)
        row, place = divmod(piles[pile], ABREAST)
        piles[pile] += 1
        dots[large].append(((pile + (place + 1) / (ABREAST + 1) - 0.5) * width, row + 0.7))
    for large, colour, marker in ((False, "#5b8db8", "o"), (True, RED, "s")):
        xs, ys = [x for x, _y in dots[large]], [y for _x, y in dots[large]]
        axes.scatter(xs, ys, 7, colour, marker=marker, linewidths=0, label=shape.words[1 + large])
    top = max(piles.values()) / ABREAST * 1.2 + 1
    axes.axvline(shape.real, color=INK, linewidth=3)
    side = "right" if shape.real > 0 else "left"
    axes.text(shape.real, top, f" {shape.words[0]} ", ha=side, va="top", size=SIZE, weight="bold", color=INK)
    axes.set(xlim=(-reach, reach), ylim=(0, top), yticks=[], xlabel=fill(shape.label, 50))
    axes.xaxis.set_major_formatter(lambda value, _place: signed(value, (reach <= 4) + (reach < 0.5)))
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=reach > 4, steps=[1, 2, 5, 10]))
    axes.spines["left"].set_visible(False)
    legend(axes, markerscale=2.5)


def _panels(axes: Axes, count: int) -> list[Axes]:
    figure = cast(Figure, axes.figure)
    axes.remove()
    figure.set_size_inches(7.6, 4.6)
    panels = list(figure.subplots(1, count, squeeze=False)[0])
    for panel in panels:
        panel.spines[["top", "right"]].set_visible(False)
        panel.tick_params(labelsize=12, colors=INK)
    return panels


def _spread(axes: Axes, shape: Spread, number: int) -> None:
    (name, generations), (colour, ink, _hatch, line) = shape.populations[number], WORLDS[number]
    most = max(count for _name, own in shape.populations for counts in own for count in counts) or 1
    means = {}
    for place, counts in enumerate(generations):
        for boldness, count in zip(BOLDNESS, counts, strict=True):
            if count:
                area = 150 + 520 * count / most
                axes.scatter(place, boldness, area, colour, edgecolors=ink, zorder=2)
                spot(axes, (number, place, boldness), place, boldness, area**0.5 / 2 + 3)
                axes.text(place, boldness, str(count), ha="center", va="center_baseline", size=11, zorder=4)
        if any(counts):
            means[place] = fmean(BOLDNESS, counts)
            axes.text(place, 10.1, decimal(means[place]), ha="center", size=12, weight="bold", color=ink)
    axes.plot(list(means), list(means.values()), line, color=ink, linewidth=3, zorder=1)
    if len(set(shape.hunted[number])) > 1:
        for place in (place for place, hunted in enumerate(shape.hunted[number]) if hunted):
            axes.axvspan(place - 0.45, place + 0.45, color=RULE, zorder=0)
            axes.text(place, 0.1, shape.hunted_label, ha="center", size=7, color=RED)
    axes.set_xticks(range(len(shape.columns)), shape.columns, size=11)
    axes.set(xlim=(-0.55, len(shape.columns) - 0.45), ylim=(-0.1, 10.9), yticks=BOLDNESS)
    axes.set_title(name, size=SIZE + 1, weight="bold", color=ink)
    axes.set(xlabel=shape.x_label, ylabel="" if number else shape.y_label)


def _tree(axes: Axes, shape: Tree, number: int) -> None:
    (name, generations), (colour, ink, _hatch, _line) = shape.populations[number], WORLDS[number]
    size = min(190, 42000 / max(map(len, generations), default=1) ** 2) if any(generations) else 0

    def height(generation: int, place: int) -> float:
        return (place + 0.5) / len(generations[generation])

    for generation, turtles in enumerate(generations):
        is_last = generation + 1 == len(generations)
        parents = set() if is_last else {one.parent for one in generations[generation + 1]}
        for place, (boldness, parent, counts, seat) in enumerate(turtles):
            y, goes_on = height(generation, place), is_last or place in parents
            spot(axes, seat, generation, y, size**0.5 / 2 + 3.5)
            if parent is not None:
                axes.plot(
                    [generation - 1, generation], [height(generation - 1, parent), y], color=ink, zorder=1
                )
            fill_with, marker = (colour, "o") if goes_on else ("white", "s")
            mark = axes.scatter(
                generation, y, size, fill_with, marker=marker, edgecolors=ink if goes_on else SOFT, zorder=2
            )
            if not counts:
                mark.set(facecolor=GREY, edgecolor=SOFT, linestyle=":")
            if size > 40:
                axes.text(
                    generation, y, str(boldness), ha="center", va="center_baseline", size=size**0.5 * 0.72
                )
    axes.set_xticks(range(len(shape.columns)), shape.columns, size=11)
    axes.set(xlim=(-0.4, len(shape.columns) - 0.6), ylim=(0, 1), yticks=[])
    axes.spines["left"].set_visible(False)
    axes.set_title(name, size=SIZE + 1, weight="bold", color=ink)


def _runs(axes: Axes, shape: Runs) -> None:
    for (name, runs), (_colour, ink, _hatch, line) in zip(shape.populations, WORLDS, strict=False):
        for number, means in enumerate(runs):
            axes.plot(means, line, color=ink, linewidth=2, alpha=0.8, label=None if number else name)
    axes.set(xlabel=shape.x_label, ylabel=shape.y_label, ylim=(0.7, 9.3), yticks=BOLDNESS)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 5, 10]))
    axes.grid(axis="y", color=RULE)
    legend(axes)
