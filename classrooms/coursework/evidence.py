"""A class's own results, from whichever game it played."""

from classrooms.common.spreadsheets import Table
from classrooms.coursework.catalogue import listing_of
from classrooms.coursework.steps import Evidence
from classrooms.live.reading import stage_of
from classrooms.models import Season


class _NoEvidence:
    turtles = ()

    @property
    def table(self) -> tuple[list[str], list[list[object]]]:
        return [], []

    def chart(self, name: str) -> None:
        return None

    def reading(self, name: str) -> str:
        return ""

    def caveats(self, name: str) -> list[str]:
        return []

    def file(self) -> Table:
        return Table("turtles", (), [])


def evidence_of(season: Season) -> Evidence:
    """Made once for each stage, as a whole class asks at once."""
    stage, make = stage_of(season.pk, season.stamp), listing_of(season).evidence
    return stage.once("evidence", lambda: make(stage.season)) if make else _NoEvidence()
