"""What a whole class asks for at once is made by one thread, while the others wait for it."""

from collections.abc import Callable, Hashable
from threading import Condition
from typing import TypeVar, cast

from cachetools import LRUCache, cached

Made = TypeVar("Made")


class Shared:
    """Keeps the latest few. `lru_cache` would let every thread that misses make its own."""

    def __init__(self, most: int) -> None:
        @cached(LRUCache(most), key=lambda key, _make: key, condition=Condition())
        def made(key: Hashable, make: Callable[[], object]) -> object:
            return make()

        self._made = made

    def __call__(self, key: Hashable, make: Callable[[], Made]) -> Made:
        return cast(Made, self._made(key, make))
