"""The language being drawn. Each picture asks a dozen times, and Django's own answer is slow."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from django.utils import translation
from django.utils.functional import lazy

_drawn_in: ContextVar[str | None] = ContextVar("drawn_in", default=None)


def current_language() -> str | None:
    return _drawn_in.get() or translation.get_language()


def gettext(message: str) -> str:
    """As Django's, for words that are said to every student at every call."""
    return _translated(current_language(), message)


gettext_lazy = lazy(gettext, str)


@lru_cache(maxsize=4096)
def _translated(language: str | None, message: str) -> str:
    return translation.gettext(message)


@contextmanager
def drawing_in(language: str) -> Iterator[None]:
    """As `translation.override`. Inside it, change the language only through this."""
    with translation.override(language):
        before = _drawn_in.set(translation.get_language())
        try:
            yield
        finally:
            _drawn_in.reset(before)
