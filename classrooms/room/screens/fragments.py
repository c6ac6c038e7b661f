"""HTML to push: rendered from a template, or stamped from a stencil of one."""

import re
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache, wraps
from html import escape
from typing import Any, ParamSpec

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from classrooms.live.language import current_language

Shape = ParamSpec("Shape")
KEPT_STENCILS = 1024
"""For each template."""
_INDENTATION = re.compile(r"\s*\n\s*")


def fragment(template: str, **context: object) -> SafeString:
    """HTML to push, without the indentation that only a template's reader needs."""
    return mark_safe(_INDENTATION.sub(" ", render_to_string(template, context)).strip())


def hole(name: str) -> str:
    """Stands in for a value that a template only prints, and never tests or filters."""
    return f"\0{name}\0"


@lru_cache(maxsize=4096)
def address(route: str, *arguments: str | int) -> str:
    """To fill a hole with, so that one stencil serves every season."""
    return reverse(route, args=arguments)


class Facts:
    """The few attributes of a larger thing that a stencil depends on. Asking for another is an error."""

    def __init__(self, **facts: object) -> None:
        self._facts = facts

    def __getitem__(self, name: str) -> object:
        if name not in self._facts:
            # Templates pass over a KeyError in silence.
            raise RuntimeError(f"a template reads {name!r}, which its stencil was not given")
        return self._facts[name]


class Stencil:
    """A rendered template with holes. Filling them takes a fiftieth of the time."""

    def __init__(self, html: str) -> None:
        self._pieces = html.split("\0")

    def filled(self, values: Mapping[str, Any]) -> SafeString:
        pieces = self._pieces.copy()
        pieces[1::2] = [_as_html(values[name]) for name in pieces[1::2]]
        return mark_safe("".join(pieces))


def _as_html(value: object) -> str:
    """As `conditional_escape`, which spends most of its time looking for lazy text."""
    text = str(value)
    return text if text.isalnum() or isinstance(text, SafeString) else escape(text)


def stencil(template: str) -> Callable[[Callable[Shape, Mapping[str, object]]], Callable[Shape, Stencil]]:
    """Turns a function that gives a context into one that renders once for its arguments and language."""

    def decorate(context: Callable[..., Mapping[str, object]]) -> Callable[..., Stencil]:
        @lru_cache(KEPT_STENCILS)
        def cut(language: str, /, *shape: Hashable, **named: Hashable) -> Stencil:
            return Stencil(fragment(template, **context(*shape, **named)))

        return wraps(context)(lambda *shape, **named: cut(current_language(), *shape, **named))

    return decorate
