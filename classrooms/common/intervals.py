"""Estimates with 95% intervals."""

from collections.abc import Sequence
from math import hypot, sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def could_be_zero(self) -> bool:
        return self.low <= 0 <= self.high

    def within(self, least: float, most: float) -> "Estimate":
        return Estimate(self.value, max(self.low, least), min(self.high, most))


def share(value: float, size: float) -> Estimate:
    """Wilson's interval, which stays sensible for a few turtles and for shares of 0 and 1."""
    weight = Z**2 / size
    middle = (value + weight / 2) / (1 + weight)
    reach = sqrt(weight * value * (1 - value) + weight**2 / 4) / (1 + weight)
    return Estimate(value, min(middle - reach, value), max(middle + reach, value)).within(0, 1)


def difference(first: Estimate, second: Estimate) -> Estimate:
    """The second less the first, for independent shares, by Newcombe's method."""
    gap = second.value - first.value
    return Estimate(
        gap,
        gap - hypot(second.value - second.low, first.high - first.value),
        gap + hypot(second.high - second.value, first.value - first.low),
    )


def mean(values: Sequence[float]) -> Estimate:
    """Student's interval, for ten or more independent values."""
    middle, reach = fmean(values), _t(len(values) - 1) * stdev(values) / sqrt(len(values))
    return Estimate(middle, middle - reach, middle + reach)


def _t(freedom: int) -> float:
    """The first terms of its series around the normal quantile."""
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
