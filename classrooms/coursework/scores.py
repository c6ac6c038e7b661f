"""Marks added up, for the gradebook and for files."""

from collections.abc import Sequence
from dataclasses import dataclass

from classrooms.common.grouping import by_key
from classrooms.common.spreadsheets import Cell, Table
from classrooms.coursework import marks, writers
from classrooms.coursework.answers import Response
from classrooms.coursework.marks import whole
from classrooms.models import Season
from classrooms.models.coursework import Answer, Mark, Prompt


@dataclass(frozen=True)
class Score:
    points: int | float
    out_of: int
    is_whole: bool
    """They have points for every prompt that counts."""


def scores_by_season(
    seasons: Sequence[Season], counted: dict[int, dict[int, int]]
) -> dict[int, dict[int, Score]]:
    maxima = by_key(Prompt.objects.filter(season__in=seasons, counts=True).values_list("season", "most"))
    found = Mark.objects.filter(prompt__season__in=seasons, prompt__counts=True).values_list(
        "player", "points"
    )
    given = by_key((player, points) for player, points in found if points is not None)
    return {
        season: {
            student: Score(whole(sum(own)), sum(maxima[season]), len(own) == len(maxima[season]))
            for student, player in players.items()
            if (own := given.get(player))
        }
        for season, players in counted.items()
    }


def table(season: Season) -> Table:
    counted = writers.counted([season])[season.pk].values()
    found = Answer.objects.filter(player__in=counted).select_related("prompt")
    answers = {(answer.player_id, answer.prompt_id): answer for answer in found}
    given = Mark.objects.filter(player__in=counted).select_related("player__student", "prompt")
    rows: list[Sequence[Cell]] = []
    for mark in given.order_by("player", "pk"):
        if now := marks.as_given(mark):
            answer = answers.get((mark.player_id, mark.prompt_id)) or Answer(prompt=mark.prompt)
            about = len(rows) + 1, mark.player.real_name, mark.prompt.key, Response(answer).question
            rows.append((*about, now["points"], now["comment"], now == mark.returned))
    return Table("marks", ("number", "student", "prompt", "question", "points", "comment", "returned"), rows)
