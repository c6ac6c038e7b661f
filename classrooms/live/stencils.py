"""HTML with holes, and the facts that fill them. A socket sends each stencil once, and its page fills it."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from django.utils.safestring import SafeString, mark_safe

ONE_AFTER_ANOTHER = 0
"""In place of a stencil, for facts that only follow each other."""


def hole(name: str) -> str:
    """Stands in for a value that a template only prints, and never tests or filters."""
    return f"\0{name}\0"


def holes(*names: str) -> dict[str, str]:
    return {name: hole(name) for name in names}


class Stencil:
    def __init__(self, html: str) -> None:
        cut = html.split("\0")
        self._holes = list(dict.fromkeys(cut[1::2]))
        self.pieces = [self._holes.index(text) if odd % 2 else text for odd, text in enumerate(cut)]
        """HTML, and for each hole the place of its fact."""

    def filled(self, values: Mapping[str, Any]) -> "Filled":
        """Only the values that it has a hole for are taken, so a page gets no fact that it does not show."""
        return Filled([self, *[_as_fact(values[name]) for name in self._holes]])


class Filled(tuple[Any, ...]):
    """A stencil and then its facts: numbers, HTML, or other filled stencils. A template can print it."""

    __slots__ = ()

    def __str__(self) -> SafeString:
        """`placed`, in `static/room/connection.js`, is its twin."""
        stencil, *facts = self
        if stencil == ONE_AFTER_ANOTHER:
            return mark_safe("".join(map(str, facts)))
        return mark_safe(
            "".join([one if isinstance(one, str) else str(facts[one]) for one in stencil.pieces])
        )


Drawn = str | Filled


def together(drawn: Iterable[Drawn]) -> Drawn:
    """Its strings are HTML."""
    whole = Filled([ONE_AFTER_ANOTHER, *filter(None, drawn)])
    return whole if len(whole) > 1 else ""


def _as_fact(value: object) -> object:
    """As `conditional_escape`, which spends most of its time looking for lazy text."""
    if type(value) in (int, Filled, SafeString):
        return value
    text = str(value)
    return text if text.isalnum() else escape(text)
