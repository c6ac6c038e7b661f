"""A class's students by its seasons: who took part and what they wrote. Survival earns no marks."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

from classrooms.models import Classroom, Player, Season, Student
from classrooms.review.questions import shown
from classrooms.review.spreadsheets import Cell, Table
from classrooms.roster.students import of_class
from classrooms.text import Text


class Presence(models.TextChoices):
    TOOK_PART = "took_part", _("Took part")
    ABSENT = "absent", _("Absent")
    NOT_YET = "not_yet", _("Not yet")
    REMOVED = "removed", _("Removed")


@dataclass(frozen=True)
class Mark:
    presence: Presence
    answers: list[tuple[str, str]]

    @property
    def label(self) -> Text:
        return self.presence.label


@dataclass(frozen=True)
class Gradebook:
    seasons: list[Season]
    """Those of either game that have started, oldest first."""
    rows: list[tuple[Student, list[Mark]]]

    def table(self) -> Table:
        columns = ["number", "student"]
        for season in self.seasons:
            day = season.started_at.date().isoformat() if season.started_at else ""
            name = " ".join(filter(None, (season.code, day, season.title)))
            columns += [name, f"{season.code} answers"]
        rows = []
        for number, (student, marks) in enumerate(self.rows, 1):
            row: list[Cell] = [number, student.name]
            for mark in marks:
                row += [mark.presence.value, " | ".join(f"{asked} {text}" for asked, text in mark.answers)]
            rows.append(row)
        return Table("gradebook", columns, rows)


def gradebook(classroom: Classroom) -> Gradebook:
    seasons = list(classroom.seasons.exclude(started_at=None).defer("plan").order_by("pk"))
    players: dict[tuple[int | None, int], list[Player]] = {}
    for player in Player.objects.filter(season__classroom=classroom).prefetch_related("answers"):
        players.setdefault((player.student_id, player.season_id), []).append(player)
    students, _thrown_out = of_class(classroom)
    return Gradebook(
        seasons,
        [
            (one, [_mark(season, players.get((one.pk, season.pk), [])) for season in seasons])
            for one in students
        ],
    )


def _mark(season: Season, players: list[Player]) -> Mark:
    if not players:
        return Mark(Presence.ABSENT if season.ended_at else Presence.NOT_YET, [])
    answers = [(shown(a.question), shown(a.text)) for player in players for a in player.answers.all()]
    return Mark(Presence.REMOVED if all(p.removed for p in players) else Presence.TOOK_PART, answers)
