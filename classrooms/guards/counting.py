"""Counts of who is asking how much. Only the event loop touches them, so they need no lock."""

import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

Shares = list[tuple[Hashable, int]]
"""Those whom something counts against, the narrowest first, each with the most that they may have."""


class PerMinute:
    def __init__(self) -> None:
        self._minute = 0
        self._counts: Counter[Hashable] = Counter()

    def spend(self, shares: Shares) -> bool:
        """What a browser's own limit refuses costs its school nothing."""
        if (minute := int(time.monotonic()) // 60) != self._minute:
            self._minute, self._counts = minute, Counter()
        if any(self._counts[who] >= most for who, most in shares):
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
