"""Figures as pages write them."""

from django.utils.formats import number_format


def points(share: float) -> int:
    """In 100. Only a certainty is 0 or 100, so that nobody dies at "100%" or survives at "0%"."""
    return round(100 * share) if share <= 0 or share >= 1 else min(max(round(100 * share), 1), 99)


def percent(share: float) -> str:
    return f"{points(share)}%"


def decimal(value: float, places: int = 1) -> str:
    return number_format(f"{value:.{places}f}", places)


def signed(value: float, places: int = 0) -> str:
    size = abs(round(value, places))
    return ("" if size == 0 else "+" if value > 0 else "−") + decimal(size, places)
