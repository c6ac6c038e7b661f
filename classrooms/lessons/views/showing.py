"""What a step's fetched templates get, on any screen."""

from django.http import Http404, HttpRequest, HttpResponse

from classrooms.common.charts import figures
from classrooms.coursework.evidence import evidence_of
from classrooms.coursework.steps import Step
from classrooms.lessons.pacing import lesson_of
from classrooms.live.reading import stage_of
from classrooms.models import Player, Season


def step_in(season: Season, id: str) -> Step:
    """One that has been skipped too, as an answer to it may still be on its way."""
    if not season.lesson:
        raise Http404
    return lesson_of(stage_of(season.pk, season.stamp)).step(id)


def context(request: HttpRequest, season: Season, step: Step, player: Player | None) -> dict[str, object]:
    """The images have the address of the fragment that shows them."""
    stage, found = stage_of(season.pk, season.stamp), evidence_of(season)
    shown = [
        (
            figures.Figure(chart, f"{request.path}?turtles={len(found.turtles)}&image={name}"),
            found.caveats(name),
        )
        for name in step.shows
        if (chart := found.chart(name))
    ]
    own = step.context(stage, lesson_of(stage).taught, player)
    return {"season": season, "step": step, "figures": shown, **own}


def image(request: HttpRequest, season: Season, step: Step) -> HttpResponse:
    name = request.GET["image"]
    return figures.image(request, evidence_of(season).chart(name) if name in step.shows else None)
