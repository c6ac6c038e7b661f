"""What a chart shows, apart from how it is drawn. Only a class's name in `Pairs` was typed by a user."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString

from classrooms.review.charts import board_map
from classrooms.review.charts.board_map import Map
from classrooms.review.intervals import Estimate
from classrooms.screens.home_range.words import HABITATS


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


@dataclass(frozen=True)
class Dots:
    x_label: str
    y_label: str
    last_call: int
    series: tuple[Series, ...]


@dataclass(frozen=True)
class Pairs:
    """A bar for each world, in one group or in several."""

    label: str
    worlds: tuple[str, ...]
    groups: tuple[tuple[str, tuple[float | None, ...]], ...]
    places: int = 0


@dataclass(frozen=True)
class Shuffles:
    """A dot for each re-dealing's gap, and the real gap among them."""

    label: str
    gaps: tuple[tuple[float, bool], ...]
    """Each with whether it is as large as the real one."""
    real: float
    words: tuple[str, str, str]
    """For the real gap, the smaller ones and those as large."""


@dataclass(frozen=True)
class Spread:
    """For each population, how many turtles have each boldness, generation by generation."""

    columns: tuple[str, ...]
    x_label: str
    y_label: str
    populations: tuple[tuple[str, tuple[tuple[int, ...], ...]], ...]
    hunted: tuple[tuple[bool, ...], ...]
    hunted_label: str


class Twig(NamedTuple):
    boldness: int
    parent: int | None
    """Its place in the generation before."""
    counts: bool


@dataclass(frozen=True)
class Tree:
    """For each population and generation, its turtles."""

    columns: tuple[str, ...]
    populations: tuple[tuple[str, tuple[tuple[Twig, ...], ...]], ...]


@dataclass(frozen=True)
class Runs:
    """For each population, several runs of its mean boldness."""

    x_label: str
    y_label: str
    populations: tuple[tuple[str, tuple[tuple[float, ...], ...]], ...]


Shape = Curves | Counts | Shares | Dots | Map | Pairs | Shuffles | Spread | Tree | Runs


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
        """For its image, where a map has letters in place of the game's art."""
        if not isinstance(self.shape, Map):
            return " ".join((self.about, *self.notes)).strip()
        key = ", ".join(f"{habitat.letter} = {name}" for habitat, name in HABITATS.items())
        return f"{self.about} ({key})"

    @property
    def board(self) -> SafeString | None:
        """On a page a map is made of the game's own art. The rest are images."""
        return board_map.svg(self.shape) if isinstance(self.shape, Map) else None
