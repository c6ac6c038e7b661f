"""The results of a fair test and of generations, and the lab that carries generations on."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from classrooms.accounts.access import asker, for_player, read_or_ask
from classrooms.common.charts.figures import Figure, image, made
from classrooms.common.limits import STUDENT_PAGES
from classrooms.common.refusals import Malformed, Refused
from classrooms.coursework.naming import query, real_names
from classrooms.home_range.review.fair_test import FairTest
from classrooms.home_range.review.lab import trials
from classrooms.home_range.review.lab.carrying_on import CarryingOn
from classrooms.home_range.review.lineage import Lineage
from classrooms.home_range.review.report import Report
from classrooms.home_range.sequences import kinds
from classrooms.home_range.views.review.debriefs import finished_turtles
from classrooms.home_range.views.review.framing import for_report
from classrooms.home_range.views.review.lab import EXPERIMENTS, bar_alone, watched
from classrooms.models import Player, Season
from classrooms.roster import ordering
from games.home_range.generations import Without
from games.home_range.worlds import LABELS


def found_in(report: Report) -> FairTest | Lineage:
    season, group = report.season, report.group
    return FairTest([season], group) if kinds.is_fair_test(season) else Lineage(season, group)


def figures(request: HttpRequest, report: Report, found: FairTest | Lineage, path: str) -> dict[str, Figure]:
    # The count of finished turtles gives a chart that has changed a new address.
    grown = sum(one.group is report.group for one in report.in_all_worlds)
    stem = f"{path}{query(request, names='')}&grown={grown}&image="
    return {name: Figure(make(), stem + name) for name, make in found.charts().items()}


def result_of(request: HttpRequest, report: Report, template: str, /, **context: object) -> HttpResponse:
    """With its images, which have the same address."""
    found = found_in(report)
    if "image" in request.GET:
        return image(request, made(found.charts(), request.GET["image"]))
    context["figures"] = figures(request, report, found, request.path)
    if isinstance(found, Lineage):
        return render(request, template, {**context, "lineage": found})
    rows = [(next(iter(own.values())), [own.get(label) for label in LABELS]) for own in found.students]
    if real_names(request):
        place = ordering.of_class(report.season.classroom)
        rows.sort(key=lambda row: place(row[0].student))
    return render(request, template, {**context, "test": found, "own_results": rows})


@read_or_ask
@for_report
def teachers_descent(request: HttpRequest, report: Report) -> HttpResponse:
    return bar_alone(request) or _carry_on(request, report.season, for_teacher=True)


@read_or_ask
@for_player
def students_descent(request: HttpRequest, player: Player) -> HttpResponse:
    if bar := bar_alone(request):
        return bar
    finished_turtles(player)
    (EXPERIMENTS if request.method == "POST" else STUDENT_PAGES).spend(*asker(request))
    return _carry_on(request, player.season, for_teacher=False)


def _carry_on(request: HttpRequest, season: Season, for_teacher: bool) -> HttpResponse:
    switch = request.POST.get("without") or request.GET.get("without", "")
    if switch not in ("", *Without):
        raise Malformed(_("Choose one of the changes in the list."))
    if not (kinds.is_generations(season) and (populations := Lineage(season).populations)):
        raise Refused(_("This opens once a generation has hatched."))
    wish = CarryingOn(season, populations, Without(switch) if switch else None)
    if request.method == "POST":
        trials.ask([wish], for_teacher)
    progress = trials.progress([wish])
    lines = progress.findings[0].decks if progress.findings else None
    if "image" in request.GET:
        return image(request, wish.chart(lines) if lines else None)
    url = f"{request.path}?without={switch}"
    context: dict[str, object] = {"progress": progress, "progress_url": url, "without": switch}
    if lines:
        context |= {"figure": Figure(wish.chart(lines), f"{url}&image"), "sentences": wish.sentences(lines)}
    return watched(request, "home_range/worlds/carried_on.html", context)
