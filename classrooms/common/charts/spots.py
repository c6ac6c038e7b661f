"""Places in a drawn chart, so that each student's own can be ringed over the one picture that all share."""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

RING = "#b0126b"


class Spot(NamedTuple):
    x: float
    y: float
    radius: float


class Spots(NamedTuple):
    frame: tuple[int, int, int, int]
    """The picture's left, top, width and height."""
    by_key: Mapping[Hashable, Spot]

    def rings(self, keys: Iterable[Hashable]) -> str:
        """A clear SVG of the picture's shape, to lay over it."""
        spots = dict.fromkeys(self.by_key[key] for key in keys if key in self.by_key)
        circles = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"/>' for x, y, radius in spots)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(str, self.frame))}" fill="none">'
            f'<g stroke="#fff" stroke-width="14">{circles}</g>'
            f'<g stroke="{RING}" stroke-width="9">{circles}</g></svg>'
        )


class Image(NamedTuple):
    png: bytes
    spots: Spots


class Own(NamedTuple):
    """One of a student's turtles in a chart."""

    spot: Hashable
    words: str
