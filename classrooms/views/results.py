"""The plain table of results on a finished season's dashboard."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.review.report import Report
from classrooms.screens.home_range.words import ENDS
from classrooms.views.review.framing import for_report


@require_safe
@for_report
def results(request: HttpRequest, report: Report) -> HttpResponse:
    season = report.season
    everyone = [(outcome, ENDS[outcome.end]) for outcome in report.everyone]
    apart = [row for row in everyone if row[0].scored and row[0].seat.match.solo and not season.self_paced]
    context = {
        "season": season,
        "counted": [row for row in everyone if row[0].scored and row not in apart],
        "caught_up": apart,
        "others": [row for row in everyone if not row[0].scored],
    }
    return render(request, "review/tables.html", context)
