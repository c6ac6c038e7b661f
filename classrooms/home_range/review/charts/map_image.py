"""Draws a map as an image. It loads matplotlib."""

from typing import cast

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from classrooms.common.charts.drawing import INK, RED, STYLES
from classrooms.home_range.review.charts.board_map import Map
from games.home_range.grid import COLUMNS, PLACES

GROUNDS = {"F": "#a9c67a", "R": "#74a08b", "B": "#efd88e", "M": "#cb93a4", "#": "#a8a293", "-": "#d9c3a0"}
CHOSEN = "#d9480f"


def draw(axes: Axes, map: Map) -> None:
    cast(Figure, axes.figure).set_size_inches(6.4, 5.6)
    land, odds = map.land, dict(map.odds)
    for at, text in land.squares.items():
        x, y = PLACES[at]
        colour = map.colour(odds[at]) if at in odds else GROUNDS.get(text[0], "#f7f2e6")
        ink = "white" if at in odds and map.is_dark(odds[at]) else INK
        axes.add_patch(Rectangle((x - 0.47, y - 0.47), 0.94, 0.94, color=colour, linewidth=0))
        if land.habitats(at):
            axes.text(x + 0.42, y + 0.4, text, ha="right", size=8, color=ink)
        if odds and at in dict(map.starts):
            axes.add_patch(Rectangle((x - 0.44, y - 0.44), 0.88, 0.88, color=CHOSEN, fill=False, linewidth=3))
        if at in odds:
            axes.text(x, y - 0.05, map.figure(odds[at]), ha="center", size=12, weight="bold", color=ink)
    for after, road in ((land.road_after_column, axes.axvline), (land.road_after_row, axes.axhline)):
        if after:
            road(after + 0.5, color="#46464c", linewidth=5)
    for ends in land.culverts:
        x1, y1, x2, y2 = *PLACES[ends[0]], *PLACES[ends[1]]
        axes.plot((x1 + x2) / 2, (y1 + y2) / 2, "D", color="white", markeredgecolor=INK)
    for at, radius in map.circles():
        axes.add_patch(Circle(PLACES[at], radius, facecolor=STYLES[0][0], edgecolor="white", alpha=0.85))
    for start, end, width in map.widths():
        line = "-" if end in land.reach[start] else ":"
        axes.plot(
            *zip(PLACES[start], PLACES[end], strict=True), line, color=STYLES[0][0], linewidth=35 * width
        )
    for marks, (across, down), sign, ink in (
        (map.starts, (-0.22, 0.26), "", INK),
        (map.deaths, (0.2, -0.26), "×", RED),
    ):
        for at, count in marks:
            x, y = PLACES[at]
            badge = {"boxstyle": "round,pad=0.2", "facecolor": "white", "edgecolor": ink}
            axes.text(
                x + across,
                y + down,
                f"{sign}{count}",
                ha="center",
                va="center",
                size=8,
                color=ink,
                bbox=badge,
            )
    columns, rows = map.extent
    axes.set_xticks(columns, [COLUMNS[column - 1] for column in columns])
    axes.set(yticks=rows, aspect="equal")
    axes.set(xlim=(columns[0] - 0.5, columns[-1] + 0.5), ylim=(rows[-1] + 0.5, rows[0] - 0.5))
    axes.xaxis.tick_top()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
