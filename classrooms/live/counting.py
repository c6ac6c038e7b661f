"""When moves reach the counters. A count costs more than a move, and matters less, so it gives way."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sized

GATHER_SECONDS = 0.2, 2.0
"""The shortest and the longest time for which moves are gathered."""
COUNTS_A_SECOND = 25
"""Over all rooms."""
SCREENS_A_SECOND = 160
"""Of one room. So a hall's count costs no more than a class's."""
REST, LONGEST_REST = 2, 0.2
"""After a count, as a multiple of the time that it took, and in seconds."""


class Counting:
    """One process's rooms draw their counts in turn. The busier it is, the longer it rests between them."""

    def __init__(self, rooms: Sized) -> None:
        self._rooms, self._turn = rooms, asyncio.Lock()

    @property
    def gather_seconds(self) -> float:
        shortest, longest = GATHER_SECONDS
        return min(longest, max(shortest, len(self._rooms) / COUNTS_A_SECOND))

    async def in_turn(self, draw: Callable[[], Awaitable[None]], screens: int = 0) -> None:
        await asyncio.sleep(max(self.gather_seconds, min(screens / SCREENS_A_SECOND, GATHER_SECONDS[1])))
        async with self._turn:
            began = time.monotonic()
            await draw()
            await asyncio.sleep(min(LONGEST_REST, REST * (time.monotonic() - began)))
