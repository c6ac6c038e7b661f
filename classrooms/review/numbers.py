"""Figures as the review's pages write them."""

from django.utils.translation import gettext as _

from classrooms.review.intervals import Estimate
from classrooms.screens.numbers import percent


def between(low: str, high: str) -> str:
    return _("%(low)s to %(high)s") % {"low": low, "high": high}


def percent_range(share: Estimate) -> str:
    return between(percent(share.low), percent(share.high))
