"""The what-if lab, for a teacher and for a student whose season is over."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods
from django_htmx.http import retarget

from classrooms.limits import Limit
from classrooms.models import Player
from classrooms.refusals import Malformed
from classrooms.review.lab import telling, trials
from classrooms.review.lab.changes import Change, changes_to
from classrooms.review.lab.trials import Progress, Version
from classrooms.review.report import Report
from classrooms.views.access import asker, for_player
from classrooms.views.review import framing
from classrooms.views.review.debriefs import finished_turtles
from classrooms.views.review.framing import STUDENT_PAGES, Figure, for_report
from games.home_range import generator

EXPERIMENTS = Limit("lab", 12, 1000, gettext_lazy("Too many experiments at once. Try again in a minute."))
read_or_ask = require_http_methods(["GET", "HEAD", "POST"])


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
        recipe = self.played.recipe
        return {
            "season": self.played.season,
            "changes": list(self.changes.values()),
            "lab_url": self.url,
            "recipe": recipe,
            "smaller": recipe.class_size < self.played.class_size,
            "other_landscape": self.played.season.plan["generator_version"] != generator.VERSION,
        }

    def answer(self, request: HttpRequest) -> HttpResponse:
        """Asking for an experiment, watching it, and its image."""
        change = self.changes.get(request.POST.get("change") or request.GET.get("change", ""))
        if change is None:
            raise Malformed(_("Choose one of the changes in the list."))
        versions = [self.played, Version(self.played.season, change.settings, self.played.class_size)]
        if request.method == "POST":
            trials.ask(versions, self.for_teacher)
        progress = trials.progress(versions)
        chart = telling.chart(*progress.findings) if progress.findings else None
        if "image" in request.GET:
            return framing.image(request, chart)
        url = f"{self.url}&{urlencode({'change': change.key})}"
        context = {**self.context, "change": change, "progress": progress, "progress_url": url}
        if chart and progress.findings:
            context["figure"] = Figure(chart, f"{url}&image")
            context["headline"] = telling.headline(*progress.findings)
            context["finding"] = progress.findings[0]
        return watched(request, progress, "review/lab_result.html", context)


def watched(
    request: HttpRequest, progress: Progress, template: str, context: dict[str, object]
) -> HttpResponse:
    """While bots play, a page polls for its bar alone, so that screen readers and focus are left in peace."""
    if request.method != "POST" and not (progress.findings or progress.failed):
        return render(request, "review/progress_bar.html", {"progress": progress})
    return retarget(render(request, template, context), "#findings")


@read_or_ask
@for_report
def for_the_teacher(request: HttpRequest, report: Report) -> HttpResponse:
    url = reverse("review-lab", args=[report.season.code]) + framing.query(request, names="")
    bench = Bench(Version(report.season, report.settings, report.class_size), url, True)
    if _is_experiment(request):
        return bench.answer(request)
    return framing.page(request, report, "review/teacher_lab.html", "review-lab", **bench.context)


@read_or_ask
@for_player
def for_a_student(request: HttpRequest, player: Player) -> HttpResponse:
    alone, report = finished_turtles(player)[-1].seat.match.solo, Report(player.season)
    if request.method == "POST":
        EXPERIMENTS.spend(*asker(request))
    elif "image" in request.GET:
        STUDENT_PAGES.spend(*asker(request))
    played = Version(player.season, report.settings, 1 if alone else report.class_size)
    bench = Bench(played, reverse("lab", args=[player.season.code]) + "?", False)
    return (
        bench.answer(request)
        if _is_experiment(request)
        else render(request, "review/own_lab.html", bench.context)
    )


def _is_experiment(request: HttpRequest) -> bool:
    return request.method == "POST" or "change" in request.GET
