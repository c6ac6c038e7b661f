"""The language being drawn. Each picture asks a dozen times, and Django's own answer is slow."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.utils import translation

_drawn_in: ContextVar[str | None] = ContextVar("drawn_in", default=None)


def current_language() -> str | None:
    return _drawn_in.get() or translation.get_language()


@contextmanager
def drawing_in(language: str) -> Iterator[None]:
    """As `translation.override`. Inside it, change the language only through this."""
    with translation.override(language):
        before = _drawn_in.set(translation.get_language())
        try:
            yield
        finally:
            _drawn_in.reset(before)
