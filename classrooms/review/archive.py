"""All that the review can export, as bytes, for a copy of a teacher's data."""

from collections.abc import Collection

from classrooms.catalogue import HOME_RANGE
from classrooms.models import Classroom, Season
from classrooms.review.exports import Exports
from classrooms.review.gradebook import gradebook
from classrooms.review.race.exports import RaceExports
from classrooms.review.spreadsheets import Table, csv_bytes


def season_files(season: Season) -> dict[str, bytes]:
    """By file name, with real names. Only finished matches are in them."""
    exports = Exports(season) if season.game == HOME_RANGE else RaceExports(season)
    return {name: make() for name, make in exports.files().items()}


def seat_files(season: Season, seats: Collection[int]) -> dict[str, bytes]:
    """By file name: the rows of these seats, and of nobody else."""
    if season.game == HOME_RANGE:
        home_range = Exports(season)
        tables = home_range.turtles, home_range.moves
    else:
        race = RaceExports(season)
        tables = race.players, race.turns
    return {
        f"{table.name}.csv": csv_bytes(Table(table.name, table.columns, rows))
        for table in tables
        if (rows := [row for row in table.rows if row[table.columns.index("turtle")] in seats])
    }


def gradebook_csv(classroom: Classroom) -> bytes:
    return csv_bytes(gradebook(classroom).table())
