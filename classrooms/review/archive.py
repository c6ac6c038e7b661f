"""All that the review can export, as bytes, for a copy of a teacher's data."""

from importlib import import_module

from classrooms.catalogue import HOME_RANGE
from classrooms.models import Classroom, Season
from classrooms.review import answers
from classrooms.review.exports import Exports
from classrooms.review.gradebook import gradebook
from classrooms.review.spreadsheets import csv_bytes


def season_files(season: Season) -> dict[str, bytes]:
    """By file name, with real names. Only finished matches are in them."""
    if season.game == HOME_RANGE:
        return {name: make() for name, make in Exports(season).files().items()}
    race = import_module("classrooms.review.race")
    return {"answers.csv": csv_bytes(answers.table(season)), **race.season_files(season)}


def gradebook_csv(classroom: Classroom) -> bytes:
    return csv_bytes(gradebook(classroom).table())
