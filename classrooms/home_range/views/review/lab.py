"""The what-if lab, for a teacher and for a student whose season is over."""

from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_htmx.http import reswap, retarget

from classrooms.accounts.access import asker, for_player, read_or_ask
from classrooms.common.charts.figures import Figure, image
from classrooms.common.limits import STUDENT_PAGES, Limit
from classrooms.common.refusals import Malformed
from classrooms.coursework.naming import query
from classrooms.home_range.review.lab import telling, trials
from classrooms.home_range.review.lab.changes import Change, changes_to
from classrooms.home_range.review.lab.trials import Version
from classrooms.home_range.review.report import Report
from classrooms.home_range.sequences import kinds
from classrooms.home_range.views.review.debriefs import finished_turtles
from classrooms.home_range.views.review.framing import for_report
from classrooms.models import Player

EXPERIMENTS = Limit("lab", 12, 1000, gettext_lazy("Too many experiments at once. Try again in a minute."))


@dataclass(frozen=True)
class Bench:
    played: Version
    url: str
    for_teacher: bool

    @cached_property
    def changes(self) -> dict[str, Change]:
        return changes_to(self.played.settings)

    @property
    def context(self) -> dict[str, object]:
        recipe, season, prefix = self.played.recipe, self.played.season, "review-" * self.for_teacher
        return {
            "season": self.played.season,
            "changes": list(self.changes.values()),
            "lab_url": self.url,
            "recipe": recipe,
            "descent_url": kinds.is_generations(season) and reverse(f"{prefix}descent", args=[season.code]),
            "smaller": recipe.class_size < self.played.class_size,
        }

    def answer(self, request: HttpRequest) -> HttpResponse:
        """Asking for an experiment, watching it, and its image."""
        change = self.changes.get(request.POST.get("change") or request.GET.get("change", ""))
        if change is None:
            raise Malformed(_("Choose one of the changes in the list."))
        versions = [self.played, replace(self.played, settings=change.settings)]
        if request.method == "POST":
            trials.ask(versions, self.for_teacher)
        progress = trials.progress(versions)
        chart = telling.chart(*progress.findings) if progress.findings else None
        if "image" in request.GET:
            return image(request, chart)
        url = f"{self.url}&{urlencode({'change': change.key})}"
        context = {**self.context, "change": change, "progress": progress, "progress_url": url}
        if chart and progress.findings:
            context["figure"] = Figure(chart, f"{url}&image")
            context["headline"] = telling.headline(*progress.findings)
            context["finding"] = progress.findings[0]
        return watched(request, "home_range/review/lab_result.html", context)


def watched(
    request: HttpRequest, template: str, context: dict[str, object], at: str = "#findings"
) -> HttpResponse:
    """What takes the place of the last findings, whether a form or a bar asked for it."""
    return reswap(retarget(render(request, template, context), at), "innerHTML")


def bar_alone(request: HttpRequest) -> HttpResponse | None:
    """While bots play, a page polls for its bar alone, so that screen readers and focus are left in peace."""
    watch = request.GET.get("watch", "")
    if request.method == "POST" or not (progress := watch and trials.underway(watch)):
        return None
    return render(
        request,
        "home_range/review/progress_bar.html",
        {"progress": progress, "poll": request.get_full_path()},
    )


def teachers_bench(request: HttpRequest, report: Report) -> Bench:
    url = reverse("review-lab", args=[report.season.code]) + query(request, names="")
    return Bench(Version(report.season, report.settings, report.class_size, report.world), url, True)


@read_or_ask
@for_report
def for_the_teacher(request: HttpRequest, report: Report) -> HttpResponse:
    """Its form is on the page that compares seasons."""
    if not _is_experiment(request):
        return redirect(reverse("review-compare", args=[report.season.code]) + query(request))
    return bar_alone(request) or teachers_bench(request, report).answer(request)


@read_or_ask
@for_player
def for_a_student(request: HttpRequest, player: Player) -> HttpResponse:
    if bar := bar_alone(request):
        return bar
    turtles = finished_turtles(player)
    report = Report(player.season, chosen=turtles[-1].seat.match.world)
    if request.method == "POST":
        EXPERIMENTS.spend(*asker(request))
    elif "image" in request.GET:
        STUDENT_PAGES.spend(*asker(request))
    # Their deck may be played again, or still by others, so events that they never reached stay secret.
    seen = max((one.events_seen for one in turtles), key=len)
    events = tuple(event for event in report.settings.events if any(event in come for come in seen))
    size = (
        1 + kinds.company(player.season, report.world) if turtles[-1].seat.match.solo else report.class_size
    )
    played = Version(player.season, replace(report.settings, events=events), size, report.world)
    bench = Bench(played, reverse("lab", args=[player.season.code]) + "?", False)
    if _is_experiment(request):
        return bench.answer(request)
    cut_short = report.settings.events and len(seen) < report.settings.calls
    return render(request, "home_range/review/own_lab.html", {**bench.context, "cut_short": cut_short})


def _is_experiment(request: HttpRequest) -> bool:
    return request.method == "POST" or "change" in request.GET
