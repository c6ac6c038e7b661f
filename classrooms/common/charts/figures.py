"""A chart on a page, and the answer that holds its image."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse

from classrooms.common.charts import images
from classrooms.common.charts.shapes import Chart
from classrooms.common.spreadsheets import download


class Figure(NamedTuple):
    chart: Chart
    url: str
    """Of its image. It ends in a query, to which a page may add."""


def image(request: HttpRequest, chart: Chart | None) -> HttpResponse:
    """On a page its title and caption are text. A download carries its own."""
    if chart is None:
        raise Http404
    if "download" in request.GET:
        return download(f"{chart.name}.png", images.png(chart.shape, chart.title, chart.caption))
    return HttpResponse(images.png(chart.shape), "image/png")


def made(makers: Mapping[str, Callable[[], Any]], name: str) -> Any:
    if name not in makers:
        raise Http404
    return makers[name]()
