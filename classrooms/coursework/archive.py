"""All that the review can export, as bytes, for a copy of a teacher's data."""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from classrooms.common.spreadsheets import Table, csv_bytes
from classrooms.coursework import replies, scores
from classrooms.coursework.catalogue import Files, listing_of
from classrooms.coursework.gradebook import gradebook
from classrooms.models import Classroom, Result, Season


@dataclass(frozen=True)
class _AnyGame:
    season: Season

    def files(self) -> dict[str, Callable[[], bytes]]:
        results = Result.objects.filter(match__season=self.season).order_by("match")
        return {
            "answers.csv": lambda: csv_bytes(replies.table(self.season)),
            "records.jsonl": lambda: "".join(f"{json.dumps(one.record)}\n" for one in results).encode(),
        }

    def by_turtle(self) -> Sequence[Table]:
        return ()


def season_files(season: Season, may_have_marks: bool = True) -> dict[str, bytes]:
    """By file name, with real names. Only finished matches are in them."""
    files = {name: make() for name, make in _exports(season).files().items()}
    if may_have_marks and (given := scores.table(season)).rows:
        files["marks.csv"] = csv_bytes(given)
    return files


def seat_files(season: Season, seats: Collection[int], student: str) -> dict[str, bytes]:
    """By file name: the rows of these seats, with this student's name and no partner's."""
    files = {}
    for table in _exports(season).by_turtle():
        own = (dict(zip(table.columns, row, strict=True)) for row in table.rows)
        rows = [
            [student if column == "student" else cell for column, cell in row.items()]
            for row in own
            if row["turtle"] in seats
        ]
        if rows:
            files[f"{table.name}.csv"] = csv_bytes(Table(table.name, table.columns, rows))
    return files


def gradebook_csv(classroom: Classroom) -> bytes:
    return csv_bytes(gradebook(classroom).table())


def _exports(season: Season) -> Files:
    return (listing_of(season).exports or _AnyGame)(season)
