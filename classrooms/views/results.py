"""A finished season's results."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.models import Season
from classrooms.review.results import outcomes
from classrooms.screens.home_range.words import ENDS
from classrooms.views.access import for_season


@require_safe
@for_season
def results(request: HttpRequest, season: Season, template: str) -> HttpResponse:
    everyone = [(outcome, ENDS[outcome.end]) for outcome in outcomes(season)]
    apart = [row for row in everyone if row[0].scored and row[0].seat.match.solo and not season.self_paced]
    context = {
        "season": season,
        "counted": [row for row in everyone if row[0].scored and row not in apart],
        "caught_up": apart,
        "others": [row for row in everyone if not row[0].scored],
    }
    return render(request, template, context)
