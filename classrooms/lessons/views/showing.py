"""A step's charts, for any screen."""

from collections.abc import Sequence

from django.http import Http404, HttpRequest

from classrooms.lessons.steps import Step
from classrooms.lessons.unit import Version
from classrooms.live.reading import stage_of
from classrooms.models import Season
from classrooms.review import evidence
from classrooms.review.evidence import Evidence
from classrooms.views.review.framing import Figure


def step_in(season: Season, id: str) -> Step:
    """One that has been skipped too, as an answer to it may still be on its way."""
    for step in Version.of(season).lesson.steps if season.lesson else ():
        if step.id == id:
            return step
    raise Http404


def evidence_of(season: Season) -> Evidence:
    return evidence.of(stage_of(season.pk, season.stamp))


def context(request: HttpRequest, season: Season, step: Step, names: Sequence[str]) -> dict[str, object]:
    """The images have the address of the fragment that shows them."""
    found = evidence_of(season)
    figures = [
        (Figure(chart, f"{request.path}?turtles={len(found.turtles)}&image={name}"), found.caveats(name))
        for name in names
        if (chart := found.chart(name))
    ]
    predicted = evidence.predictions(season) if step.with_predictions else None
    most = max(count for _choice, count in predicted[1]) if predicted else 0
    return {"season": season, "step": step, "figures": figures, "predicted": predicted, "most": most}
