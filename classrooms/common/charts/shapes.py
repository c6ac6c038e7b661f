"""What a chart shows, apart from how it is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from django.utils.safestring import SafeString

from classrooms.common.charts.spots import Spots
from classrooms.common.intervals import Estimate


class Series(NamedTuple):
    label: str
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    band: tuple[tuple[float, float], ...] = ()
    ticks: tuple[tuple[float, float], ...] = ()
    """On a survival curve, where turtles were censored."""


@dataclass(frozen=True)
class Curves:
    """Shares, call by call."""

    x_label: str
    y_label: str
    last_call: int
    series: tuple[Series, ...]
    events: tuple[tuple[int, str], ...]
    stepped: bool = True


@dataclass(frozen=True)
class Counts:
    count_label: str
    bars: tuple[tuple[str, float], ...]
    upright_label: str = ""
    """Names what stands along the bottom. Without it, the bars lie flat beside their labels."""


@dataclass(frozen=True)
class Shares:
    label: str
    bars: tuple[tuple[str, Estimate], ...]
    with_intervals: bool = True


@dataclass(frozen=True)
class Dots:
    x_label: str
    y_label: str
    last_call: int
    series: tuple[Series, ...]


class OwnShape:
    """A shape that only one game has."""

    drawn_by: ClassVar[str]
    """The dotted path of the function that draws it on axes. That loads matplotlib, so it waits its turn."""

    def key(self) -> str:
        """What its image needs said, which its page does not."""
        return ""

    def on_a_page(self) -> SafeString | None:
        """In place of the image."""
        return None

    def spots(self) -> Spots | None:
        """Of what it puts on a page."""
        return None


Shape = Curves | Counts | Shares | Dots | OwnShape


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    about: str
    """How to read it, or what it says."""
    shape: Shape
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    """The same figures as a table. The first cell heads its row."""
    notes: Sequence[str] = ()
    """Who is missing from it, or in it only in part. They may hold a class's name."""

    @property
    def caption(self) -> str:
        """For its image."""
        key = self.shape.key() if isinstance(self.shape, OwnShape) else ""
        return " ".join((self.about, *self.notes, key)).strip()

    @property
    def board(self) -> SafeString | None:
        return self.shape.on_a_page() if isinstance(self.shape, OwnShape) else None
