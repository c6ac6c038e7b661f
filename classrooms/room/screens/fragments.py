"""HTML to push: rendered from a template, or stamped from a stencil of one."""

import re
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache, wraps
from typing import ParamSpec

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from classrooms.live.language import current_language
from classrooms.live.stencils import Stencil, holes

Shape = ParamSpec("Shape")
KEPT_STENCILS = 1024
"""For each template."""
_INDENTATION = re.compile(r"\s*\n\s*")


def fragment(template: str, **context: object) -> SafeString:
    """HTML to push, without the indentation that only a template's reader needs."""
    return mark_safe(_INDENTATION.sub(" ", render_to_string(template, context)).strip())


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


def stencil(template: str) -> Callable[[Callable[Shape, Mapping[str, object]]], Callable[Shape, Stencil]]:
    """Turns a function that gives a context into one that renders once for its arguments and language."""

    def decorate(context: Callable[..., Mapping[str, object]]) -> Callable[..., Stencil]:
        @lru_cache(KEPT_STENCILS)
        def cut(language: str, /, *shape: Hashable, **named: Hashable) -> Stencil:
            return Stencil(fragment(template, **context(*shape, **named)))

        return wraps(context)(lambda *shape, **named: cut(current_language(), *shape, **named))

    return decorate


def plain_stencil(template: str, *names: str) -> Callable[..., Stencil]:
    """One with these holes, whose template gets its keyword arguments as they are."""
    return stencil(template)(lambda **shape: {**shape, **holes(*names)})
