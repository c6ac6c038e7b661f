"""The progress display, on standard error, and the figures beside their targets, on standard output."""

import math
import sys
from collections.abc import Sequence
from statistics import median
from time import monotonic

BAR = 24
LOG_SECONDS = 20
"""Between lines, where there is no terminal to redraw one."""


class Progress:
    def __init__(self, title: str, steps: int) -> None:
        self._title, self._steps, self._done = title, steps, 0
        self._began, self._said_at = monotonic(), -math.inf
        self.step(0)

    def step(self, count: int = 1) -> None:
        self._done += count
        now, redraws, finished = monotonic(), sys.stderr.isatty(), self._done >= self._steps
        if finished or now - self._said_at > (0.2 if redraws else LOG_SECONDS):
            self._said_at, bar = now, "#" * (BAR * self._done // self._steps)
            line = f"[{bar:<{BAR}}] {self._done}/{self._steps}, {now - self._began:.0f} s: {self._title}"
            print(line, end="\r" if redraws and not finished else "\n", file=sys.stderr, flush=True)


class Report:
    def __init__(self) -> None:
        self.misses: list[str] = []

    def figure(self, name: str, value: str) -> None:
        print(f"        {name}: {value}", flush=True)

    def target(self, name: str, value: str, wanted: str, is_met: bool) -> None:
        print(f"{'met' if is_met else 'MISSED':8}{name}: {value} (target: {wanted})", flush=True)
        self.misses += [] if is_met else [name]


def percentile(values: Sequence[float], rank: int) -> float:
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]


def spread(seconds: Sequence[float]) -> str:
    middle, least, most = (1000 * pick(seconds) for pick in (median, min, max))
    return f"median {middle:.1f} ms ({least:.1f} to {most:.1f}, {len(seconds)} rounds)"


def tail(seconds: Sequence[float]) -> str:
    middle, high, most = (1000 * percentile(seconds, rank) for rank in (50, 99, 100))
    return f"median {middle:.0f} ms, p99 {high:.0f} ms, slowest {most:.0f} ms, of {len(seconds)}"
