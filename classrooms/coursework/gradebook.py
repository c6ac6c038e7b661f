"""A class's students by its seasons: who took part, what they wrote, and their points."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classrooms.common.spreadsheets import Cell, Table
from classrooms.common.text import Text
from classrooms.coursework import writers
from classrooms.coursework.answers import Response
from classrooms.coursework.kinds import kind_of
from classrooms.coursework.reached import reached_in
from classrooms.coursework.scores import Score, scores_by_season
from classrooms.coursework.step_kinds import is_only_asked
from classrooms.models import Classroom, Player, Season, Student
from classrooms.models.coursework import Answer, Prompt
from classrooms.models.seasons import with_settings
from classrooms.room.progress import Progress, Reached
from classrooms.roster import disputes
from classrooms.roster.students import of_class

DETAILS = ("progress", "call", "answered", "late")
TOOK_PART = (Reached.STARTED, Reached.FINISHED)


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
    responses: Callable[[], list[Response]] = list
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
        return " | ".join(f"{asked} {text}" for one in self.responses() for _part, asked, text in one.parts())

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
    # A lesson of one step is never started, nor moved on.
    answered = Exists(Answer.objects.filter(prompt__season=OuterRef("pk"), prompt__counts=True))
    played = Q(players__student__isnull=False) & (Q(started_at__isnull=False) | ~Q(step="") | answered)
    brought = Q(pk__in=Player.objects.filter(student__classroom=classroom).values("season"))
    seasons = list(
        Season.objects.filter(Q(classroom=classroom) | brought, played | Q(pace=Season.Pace.OWN))
        .distinct()
        .prefetch_related(with_settings())
        .order_by("pk")
    )
    students, _thrown_out = of_class(classroom)
    counted, reached, work = writers.counted(seasons), reached_in(seasons), _Work(seasons)
    points = scores_by_season(seasons, counted)
    disputed = disputes.withheld(Player.objects.filter(season__in=seasons).exclude(doubt=""))
    only_asked = {season.pk for season in seasons if is_only_asked(season)}

    def has_met(season: Season) -> bool:
        """Its class has been at work together, though its game may wait for another day."""
        played = any(one.reached in TOOK_PART for one in reached[season.pk].values())
        worked = any(work.answered[one] for one in counted[season.pk].values())
        return not season.self_paced and (played or worked)

    missed = {season.pk for season in seasons if season.ended_at or has_met(season)}

    def mark(student: Student, season: Season) -> Mark:
        if student.pk in disputed[season.pk]:
            return Mark(Presence.DISPUTED)
        progress = reached[season.pk].get(student.pk)
        if not progress and student.classroom_id != season.classroom_id:
            return Mark(Presence.OTHER_CLASS)
        progress = progress or Progress(Reached.ABSENT if season.pk in missed else Reached.NOT_YET)
        player = counted[season.pk].get(student.pk, 0)
        if season.lesson and progress.reached is Reached.NOT_STARTED and work.answered[player]:
            progress = Progress(Reached.STARTED, late=progress.late)
        if season.pk in only_asked and progress.reached is Reached.STARTED and work.is_whole(player, season):
            progress = Progress(Reached.FINISHED, late=progress.late)
        return Mark(
            Presence.TOOK_PART if progress.reached in TOOK_PART else Presence(progress.reached.value),
            lambda: work.responses[player],
            progress,
            work.answered[player],
            max(work.asked[season.pk], work.answered[player]),
            points[season.pk].get(student.pk),
        )

    return Gradebook(seasons, [(one, [mark(one, season) for season in seasons]) for one in students])


class _Work:
    def __init__(self, seasons: list[Season]) -> None:
        self._prompts = Prompt.objects.filter(season__in=seasons).in_bulk()
        kinds = {pk: kind_of(one) for pk, one in self._prompts.items() if not kind_of(one).is_prediction}
        self.asked = Counter(self._prompts[pk].season_id for pk in kinds if self._prompts[pk].asked)
        """By season: how many questions there are after play."""
        self._answers = Answer.objects.filter(prompt__season__in=seasons)
        given = self._answers.values_list("player", "prompt", "value")
        self.answered = Counter(one for one, pk, value in given if pk in kinds and kinds[pk].answers(value))
        """By player: how many of those."""

    def is_whole(self, player: int, season: Season) -> bool:
        return self.answered[player] >= max(self.asked[season.pk], 1)

    @cached_property
    def responses(self) -> dict[int, list[Response]]:
        """By player. Only a file needs the words."""
        found = defaultdict(list)
        for answer in self._answers.prefetch_related("prompt"):
            found[answer.player_id].append(Response(answer))
        return found
