"""One thing that happened, as a sentence with a picture."""

from typing import NamedTuple


class Line(NamedTuple):
    icon: str
    text: str
    bad: bool = False


def die(roll: int | None, text: str, bad: bool = False, **details: object) -> Line:
    """A sentence about a roll, beside that face of the die."""
    return Line(f"die-{roll}", text % {"roll": roll, **details}, bad)
