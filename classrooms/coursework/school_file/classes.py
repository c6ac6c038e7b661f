"""The marks of an assignment's classes, as one column."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from classrooms.coursework import writers
from classrooms.coursework.scores import Score, scores_by_season
from classrooms.models import Season, Student
from classrooms.roster import students


class Marked(NamedTuple):
    students: list[Student]
    scores: dict[int, Score]
    """By student, for those whose work is wholly marked."""

    @property
    def out_of(self) -> int:
        return max((score.out_of for score in self.scores.values()), default=0)

    @property
    def is_uneven(self) -> bool:
        return len({score.out_of for score in self.scores.values()}) > 1

    @property
    def points(self) -> dict[int, float]:
        """A class whose marks are out of less is scaled up."""
        out_of = self.out_of
        return {student: score.points * out_of / score.out_of for student, score in self.scores.items()}


class Classes:
    def __init__(self, seasons: Sequence[Season]) -> None:
        self.seasons = seasons
        self.students = {season.pk: students.of_season(season) for season in seasons}
        by_season = scores_by_season(seasons, writers.counted(seasons))
        self._scores: dict[int, Score] = {}
        for season in seasons:
            for student in self.students[season.pk]:
                score = by_season[season.pk].get(student.pk)
                # Someone who has changed classes may have done it twice. Their own class's counts.
                is_own = student.classroom_id == season.classroom_id
                if score and score.is_whole and (is_own or student.pk not in self._scores):
                    self._scores[student.pk] = score

    def marked(self, season_ids: Collection[int]) -> Marked:
        found = {one.pk: one for key, own in self.students.items() if key in season_ids for one in own}
        return Marked([*found.values()], {pk: self._scores[pk] for pk in found if pk in self._scores})
