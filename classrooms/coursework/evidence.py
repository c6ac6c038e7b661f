"""The results that a lesson's steps show, from whichever game was played, and those that answers rest on."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import get_language

from classrooms.common.charts.shapes import Chart
from classrooms.coursework.catalogue import listing_of
from classrooms.coursework.kinds import chart_and_version
from classrooms.coursework.steps import Evidence, Scope
from classrooms.models import Season
from classrooms.models.coursework import Answer
from classrooms.models.lessons import KeptEvidence


class Attached(NamedTuple):
    chart: Chart
    label: str
    """Whose turtles it shows."""
    url: str
    """Of its image, for a teacher."""


def evidence_of(season: Season, scope: Scope = Scope.CLASS) -> Evidence:
    """As it stands. It is made once for each change, as a whole class asks at once."""
    return listing_of(season).evidence.evidence(season, scope)


def keep(season: Season, evidence: Evidence) -> None:
    """When it is shown. By the time it is attached, other classes or late homework may have changed it."""
    if evidence.turtles and not season.kept_evidence.filter(version=evidence.version).exists():
        new = KeptEvidence(season=season, version=evidence.version, data=evidence.to_json())
        KeptEvidence.objects.bulk_create([new], ignore_conflicts=True)


def kept(season: Season, version: str) -> Evidence | None:
    source, stored = listing_of(season).evidence, season.kept_evidence.filter(version=version)
    return source.restored(season, version, lambda: stored.get().data) if stored.exists() else None


def attached(season: Season, answer: Answer) -> Attached | None:
    """One that a release stored without a version shows the class's results as they stand."""
    name, version = chart_and_version(str(answer.value.get("chart", "")))
    evidence = name and (kept(season, version) if version else evidence_of(season))
    if not (evidence and (chart := evidence.chart(name))):
        return None
    query = {"image": name, "data": evidence.version, "language": get_language()}
    return Attached(
        chart, evidence.label, reverse("step-evidence", args=[season.code, answer.prompt.key], query=query)
    )
