"""Figures as pages, charts and files write them. All rounding of a figure happens here."""

from decimal import ROUND_HALF_UP, Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from classrooms.common.intervals import Estimate

TRUSTED_PLACES = 9
"""Beyond them lies the error of binary fractions: 57 of 200 comes out as 28.499999999999996 in 100."""


def rounded(value: float, places: int = 0) -> float:
    """As by hand: a half goes up, and away from zero if the figure is negative."""
    exact = Decimal(f"{value:.{TRUSTED_PLACES}f}")
    return float(exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP)) or 0.0


def whole(value: float) -> int:
    return int(rounded(value))


def points(share: float) -> int:
    """In 100. Only a certainty is 0 or 100, so that nobody dies at "100%" or survives at "0%"."""
    return whole(100 * share) if share <= 0 or share >= 1 else min(max(whole(100 * share), 1), 99)


def percent(share: float) -> str:
    return f"{points(share)}%"


def decimal(value: float, places: int = 1) -> str:
    return number_format(f"{rounded(value, places):.{places}f}", places)


def signed(value: float, places: int = 0) -> str:
    size = abs(rounded(value, places))
    return ("" if size == 0 else "+" if value > 0 else "−") + decimal(size, places)


def between(low: str, high: str) -> str:
    return _("%(low)s to %(high)s") % {"low": low, "high": high}


def percent_range(share: Estimate) -> str:
    return between(percent(share.low), percent(share.high))


def with_its_range(share: Estimate | None) -> str:
    return f"{percent(share.value)} ({percent_range(share)})" if share else ""


def grouped(count: int) -> str:
    return number_format(count, force_grouping=True)
