"""All that the review can export, as bytes, for a copy of a teacher's data."""

from collections.abc import Collection

from classrooms.common.spreadsheets import Table, csv_bytes
from classrooms.coursework import scores
from classrooms.coursework.catalogue import listing_of
from classrooms.models import Season


def season_files(season: Season, may_have_marks: bool = True) -> dict[str, bytes]:
    """By file name, with real names. Only finished matches are in them."""
    files = {name: make() for name, make in listing_of(season).exports(season).files().items()}
    if may_have_marks and (given := scores.table(season)).rows:
        files["marks.csv"] = csv_bytes(given)
    return files


def seat_files(season: Season, seats: Collection[int], student: str) -> dict[str, bytes]:
    """By file name: the rows of these seats, with this student's name and no partner's."""
    files = {}
    for table in listing_of(season).exports(season).by_turtle():
        own = (dict(zip(table.columns, row, strict=True)) for row in table.rows)
        rows = [
            [student if column == "student" else cell for column, cell in row.items()]
            for row in own
            if row["turtle"] in seats
        ]
        if rows:
            files[f"{table.name}.csv"] = csv_bytes(Table(table.name, table.columns, rows))
    return files
