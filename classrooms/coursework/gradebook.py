"""A class's students by its seasons: who took part, what they wrote, and their points."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classrooms.common.spreadsheets import Cell, Table
from classrooms.common.text import Text
from classrooms.coursework import writers
from classrooms.coursework.answers import Response
from classrooms.coursework.catalogue import listing_of
from classrooms.coursework.kinds import kind_of
from classrooms.coursework.scores import Score, scores_by_season
from classrooms.live import log
from classrooms.live.reading import stages_once
from classrooms.live.stage import Stage
from classrooms.models import Classroom, Player, Season, Student
from classrooms.models.coursework import Answer, Prompt
from classrooms.models.seasons import with_settings
from classrooms.room.screens.progress import Progress, Reached
from classrooms.roster import disputes, tries
from classrooms.roster.students import of_class

DETAILS = ("progress", "call", "answered", "late")
SEASONS_AT_ONCE = 20


class Presence(models.TextChoices):
    TOOK_PART = "took_part", _("Took part")
    NOT_STARTED = "not_started", _("Not started")
    ABSENT = "absent", _("Absent")
    NOT_YET = "not_yet", _("Not yet")
    REMOVED = "removed", _("Removed")
    DISPUTED = "disputed", _("Name in dispute")
    OTHER_CLASS = "other_class", _("Another class's")


@dataclass(frozen=True)
class Mark:
    presence: Presence
    responses: list[Response]
    progress: Progress | None = None
    answered: int = 0
    """How many of the questions after play."""
    asked: int = 0
    score: Score | None = None

    @property
    def label(self) -> Text:
        return self.progress.words if self.progress else self.presence.label

    @property
    def answers(self) -> str:
        return " | ".join(f"{asked} {text}" for one in self.responses for _part, asked, text in one.parts())

    @property
    def details(self) -> tuple[Cell, ...]:
        if self.progress is None:
            return self.presence.value, None, self.answered, False
        return self.progress.reached.value, self.progress.call or None, self.answered, self.progress.late


@dataclass(frozen=True)
class Gradebook:
    seasons: list[Season]
    """Homework, and the live seasons that students have played in, oldest first. Also those of the
    classes that students have moved from."""
    rows: list[tuple[Student, list[Mark]]]

    def table(self) -> Table:
        """The details of all seasons come last, so that a season's first two columns keep their places."""
        columns = ["number", "student"]
        for season in self.seasons:
            columns += [_heading(season), f"{season.code} answers"]
        columns += [f"{season.code} {detail}" for season in self.seasons for detail in DETAILS]
        rows = []
        for number, (student, marks) in enumerate(self.rows, 1):
            row: list[Cell] = [number, student.name]
            for mark in marks:
                row += [mark.presence.value, mark.answers]
            rows.append(row + [detail for mark in marks for detail in mark.details])
        return Table("gradebook", columns, rows)

    @property
    def out_of(self) -> list[int]:
        """For each season. 0 until it has marks."""
        scores = ([own[n].score for _student, own in self.rows] for n in range(len(self.seasons)))
        return [max((score.out_of for score in column if score), default=0) for column in scores]

    def points(self) -> Table:
        """A column of numbers for each season that has marks. Work that is not wholly marked is blank."""
        marked = {place: most for place, most in enumerate(self.out_of) if most}
        columns = [f"{_heading(self.seasons[place])} (max {most})" for place, most in marked.items()]
        rows: list[list[Cell]] = []
        for number, (student, own) in enumerate(self.rows, 1):
            scores = (own[place].score for place in marked)
            rows.append([number, student.name, *(s.points if s and s.is_whole else None for s in scores)])
        return Table("marks", ["number", "student", *columns], rows)


def _heading(season: Season) -> str:
    day = timezone.localdate(season.started_at or season.created_at).isoformat()
    return " ".join(filter(None, (season.code, day, season.title)))


def gradebook(classroom: Classroom) -> Gradebook:
    """A rehearsal has no students, and so no column."""
    played = Q(players__student__isnull=False) & (Q(started_at__isnull=False) | ~Q(step=""))
    brought = Q(pk__in=Player.objects.filter(student__classroom=classroom).values("season"))
    seasons = list(
        Season.objects.filter(Q(classroom=classroom) | brought, played | Q(pace=Season.Pace.OWN))
        .distinct()
        .prefetch_related(with_settings())
        .order_by("pk")
    )
    students, _thrown_out = of_class(classroom)
    counted = writers.counted(seasons)
    points = scores_by_season(seasons, counted)
    columns = {
        stage.season: _marks(stage, students, work, counted[stage.season.pk], points[stage.season.pk])
        for start in range(0, len(seasons), SEASONS_AT_ONCE)
        for stage, work in _played([season.pk for season in seasons[start : start + SEASONS_AT_ONCE]])
    }
    rows = [(one, [marks[n] for marks in columns.values()]) for n, one in enumerate(students)]
    return Gradebook(list(columns), rows)


class _Work(NamedTuple):
    asked: int
    """How many questions there are after play."""
    by_player: dict[int | None, list[Response]]


def _played(season_ids: list[int]) -> Iterator[tuple[Stage, _Work]]:
    stages, chose = stages_once(season_ids), log.chose_by_season(season_ids)
    prompts = {prompt.pk: prompt for prompt in Prompt.objects.filter(season__in=season_ids)}
    asked = Counter(one.season_id for one in prompts.values() if one.asked and not kind_of(one).is_prediction)
    by_player: dict[int | None, list[Response]] = {}
    for answer in Answer.objects.filter(prompt__season__in=season_ids):
        answer.prompt = prompts[answer.prompt_id]
        by_player.setdefault(answer.player_id, []).append(Response(answer))
    for stage in stages:
        stage.once("chose", partial(chose.get, stage.season.pk))
        yield stage, _Work(asked[stage.season.pk], by_player)


def _marks(
    stage: Stage, students: list[Student], work: _Work, counted: dict[int, int], points: dict[int, Score]
) -> list[Mark]:
    season, screens = stage.season, listing_of(stage.season).screens
    played, disputed = (
        tries.of_each(stage.players.values()),
        disputes.withheld(stage.players.values())[season.pk],
    )
    missing = Progress(Reached.ABSENT if season.ended_at else Reached.NOT_YET)

    def mark(student: Student) -> Mark:
        if student.pk in disputed:
            return Mark(Presence.DISPUTED, [])
        if student.pk not in played and student.classroom_id != season.classroom_id:
            return Mark(Presence.OTHER_CLASS, [])
        progress = screens.progress(stage, played[student.pk][0]) if student.pk in played else missing
        took_part = progress.reached in (Reached.STARTED, Reached.FINISHED)
        own = work.by_player.get(counted.get(student.pk), [])
        answered = sum(one.is_given and not kind_of(one.answer.prompt).is_prediction for one in own)
        return Mark(
            Presence.TOOK_PART if took_part else Presence(progress.reached.value),
            own,
            progress,
            answered,
            max(work.asked, answered),
            points.get(student.pk),
        )

    return [mark(student) for student in students]
