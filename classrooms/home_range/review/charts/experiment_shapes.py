"""What the charts of fair tests and generations show. Only a class's name in `Pairs` was typed by a user."""

from dataclasses import dataclass
from typing import NamedTuple

from classrooms.common.charts.shapes import OwnShape


class _Experiment(OwnShape):
    drawn_by = "classrooms.home_range.review.charts.experiments.draw"


@dataclass(frozen=True)
class Pairs(_Experiment):
    """A bar for each world, in one group or in several."""

    label: str
    worlds: tuple[str, ...]
    groups: tuple[tuple[str, tuple[float | None, ...]], ...]
    places: int = 0


@dataclass(frozen=True)
class Shuffles(_Experiment):
    """A dot for each re-dealing's gap, and the real gap among them."""

    label: str
    gaps: tuple[tuple[float, bool], ...]
    """Each with whether it is as large as the real one."""
    real: float
    words: tuple[str, str, str]
    """For the real gap, the smaller ones and those as large."""


@dataclass(frozen=True)
class Spread(_Experiment):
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
    seat: int


@dataclass(frozen=True)
class Tree(_Experiment):
    """For each population and generation, its turtles."""

    columns: tuple[str, ...]
    populations: tuple[tuple[str, tuple[tuple[Twig, ...], ...]], ...]


@dataclass(frozen=True)
class Runs(_Experiment):
    """For each population, several runs of its mean boldness."""

    x_label: str
    y_label: str
    populations: tuple[tuple[str, tuple[tuple[float, ...], ...]], ...]
