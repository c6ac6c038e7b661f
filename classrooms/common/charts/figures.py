"""A chart on a page, and the answer that holds its image."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import get_language

from classrooms.common.charts import images
from classrooms.common.charts.shapes import Chart, OwnShape
from classrooms.common.charts.spots import Own
from classrooms.common.spreadsheets import Table, csv_bytes, download


class Figure(NamedTuple):
    chart: Chart
    url: str
    """Of its image. It ends in a query, to which a page may add."""

    @property
    def src(self) -> str:
        """In the language of the page that shows it."""
        return f"{self.url}&language={get_language()}"


def image(request: HttpRequest, chart: Chart | None) -> HttpResponse:
    """On a page its title and caption are text. A download carries its own."""
    if chart is None:
        raise Http404
    if "figures" in request.GET:
        rows = [[cell if isinstance(cell, int) else str(cell) for cell in row] for row in chart.rows]
        return download(f"{chart.name}.csv", csv_bytes(Table(chart.name, chart.columns, rows)))
    if "download" in request.GET:
        return download(f"{chart.name}.png", images.png(chart.shape, chart.title, chart.caption))
    return HttpResponse(images.png(chart.shape), "image/png")


def rings(chart: Chart, own: Iterable[Own]) -> HttpResponse:
    """What one student's page lays over the picture that all share."""
    on_a_page = chart.shape.spots() if isinstance(chart.shape, OwnShape) else None
    spots = on_a_page or images.drawn(chart.shape).spots
    return HttpResponse(spots.rings(one.spot for one in own), "image/svg+xml")


def made(makers: Mapping[str, Callable[[], Any]], name: str) -> Any:
    if name not in makers:
        raise Http404
    return makers[name]()
