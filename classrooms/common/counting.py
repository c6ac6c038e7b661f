"""Counts of who is asking how much. They take no lock: the gate's are touched by the event loop alone."""

import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

Shares = list[tuple[Hashable, int]]
"""Those whom something counts against, the narrowest first, each with the most that they may have."""


class PerMinute:
    """Counts that begin afresh every minute, or every so many."""

    def __init__(self, seconds: int = 60) -> None:
        self._seconds, self._window = seconds, 0
        self._counts: Counter[Hashable] = Counter()

    def has_room(self, shares: Shares) -> bool:
        if (window := int(time.monotonic()) // self._seconds) != self._window:
            self._window, self._counts = window, Counter()
        return all(self._counts[who] < most for who, most in shares)

    def spend(self, shares: Shares) -> bool:
        """What a browser's own limit refuses costs its school nothing."""
        if not self.has_room(shares):
            return False
        for who, _most in shares:
            self._counts[who] += 1
        return True


class AtOnce:
    def __init__(self) -> None:
        self._counts: Counter[Hashable] = Counter()

    def has_room(self, shares: Shares) -> bool:
        return all(self._counts[who] < most for who, most in shares)

    @contextmanager
    def holding(self, shares: Shares) -> Iterator[None]:
        for who, _most in shares:
            self._counts[who] += 1
        try:
            yield
        finally:
            for who, _most in shares:
                self._counts[who] -= 1
                if not self._counts[who]:
                    del self._counts[who]
