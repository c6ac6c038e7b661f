"""Seasons side by side, starting from one season or from one class."""

from functools import partial
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from classrooms.accounts.access import View, for_teacher, own_classroom, read_or_ask
from classrooms.common.charts.figures import Figure, image
from classrooms.common.numbers import with_its_range
from classrooms.common.refusals import Malformed
from classrooms.home_range.lessons.comparing import own_measures
from classrooms.home_range.review import comparison, pooling
from classrooms.home_range.review.comparison import MOST_SEASONS, Side
from classrooms.home_range.review.lab import trials
from classrooms.home_range.review.report import Report
from classrooms.home_range.sequences import kinds
from classrooms.home_range.views.review import framing
from classrooms.home_range.views.review.framing import for_report
from classrooms.home_range.views.review.lab import bar_alone, teachers_bench, watched
from classrooms.models import Season, Teacher


@read_or_ask
@for_report
def from_season(request: HttpRequest, report: Report) -> HttpResponse:
    assert isinstance(request.user, Teacher)
    seasons, lab = list(comparison.comparable(request.user)), teachers_bench(request, report).context
    page = partial(framing.page, request, report, "home_range/review/compare.html", "review-compare", **lab)
    return _compare(request, seasons, comparison.linked(report.season, seasons), page)


@read_or_ask
@for_teacher
def from_class(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    classroom, seasons = own_classroom(teacher, pk), list(comparison.comparable(teacher))

    def page(**context: object) -> HttpResponse:
        return render(request, "home_range/review/compare_class.html", {**context, "classroom": classroom})

    return _compare(request, seasons, [one for one in seasons if one.classroom_id == classroom.pk], page)


def _compare(
    request: HttpRequest, seasons: list[Season], suggested: list[Season], page: View
) -> HttpResponse:
    if bar := bar_alone(request):
        return bar
    codes = set(
        request.GET.getlist("with")
        or [season.code for season in comparison.played_by_students(suggested)[:MOST_SEASONS]]
    )
    chosen = [season for season in seasons if season.code in codes]
    if len(chosen) > MOST_SEASONS:
        raise Malformed(_("Choose at most %(count)d seasons to compare.") % {"count": MOST_SEASONS})
    tests = pooling.fair_tests([season for season in chosen if kinds.is_fair_test(season)])
    singles = comparison.sides([season for season in chosen if not kinds.is_experiment(season)])
    lessons = own_measures(chosen)
    pools, reruns = comparison.pooled(singles), pooling.reruns(singles)
    charts = [
        *(chart for one in lessons for chart in (one.by_class, one.together)),
        *(test.charts()[name]() for test in tests for name in ("gap", "chance")),
        *(rerun.chart() for rerun in reruns),
        *pooling.temperaments(tests, singles),
    ]
    if "image" in request.GET:
        numbered = {str(number): chart for number, chart in enumerate(charts)}
        return image(request, numbered.get(request.GET["image"] or "0"))
    url = f"{request.path}?{urlencode([('with', season.code) for season in chosen])}"
    figures = (Figure(chart, f"{url}&image={number}") for number, chart in enumerate(charts))
    context: dict[str, object] = {"seasons": seasons, "chosen": chosen, "most": MOST_SEASONS}
    context["lessons"] = [(one, next(figures), next(figures)) for one in lessons]
    context["tests"] = [(test, next(figures), next(figures)) for test in tests]
    pairs = [(rerun, next(figures)) for rerun in reruns]
    context["temperaments"] = list(figures)
    if not singles:
        return page(**context)

    versions = [side.version for side in singles]
    if request.method == "POST":
        trials.ask(versions, for_teacher=True)
    progress = trials.progress(versions)
    bots = {side.setup: found.survival for side, found in zip(singles, progress.findings or [], strict=False)}

    def of_bots(side: Side) -> str:
        return with_its_range(bots.get(side.setup))

    context |= {
        "singles": [(side, of_bots(side)) for side in singles],
        "pools": [(side, of_bots(side)) for side in pools],
        "reruns": [(rerun, figure, [of_bots(pool) for pool in rerun.pools]) for rerun, figure in pairs],
        "progress": progress,
        "progress_url": f"{url}&bots",
    }
    if request.method == "POST" or "bots" in request.GET:
        return watched(
            request, "home_range/review/compare_findings.html", {**context, "asked": True}, "#compared"
        )
    return page(**context)
