"""The way into a season's review, for any game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from classrooms.accounts.access import for_season
from classrooms.coursework.catalogue import listing_of
from classrooms.models import Season


@require_safe
@for_season
def summary(request: HttpRequest, season: Season) -> HttpResponse:
    review = listing_of(season).review
    return review(request, season) if review else redirect("review-answers", season.code)
