"""Work as the release with migration 0014 stored it, against the files that the same release exported.

It has reworded, skipped and removed questions, predictions for each generation and by an absentee, picks,
and marks that are returned, not returned, or given to an answer that changed.
"""

import json
import re
from dataclasses import asdict
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor

from classrooms.common.spreadsheets import csv_bytes
from classrooms.coursework import answers, archive, marks, picks
from classrooms.coursework.gradebook import gradebook
from classrooms.coursework.questions import questions_of
from classrooms.data.backup import archive as backup
from classrooms.data.backup import restoring, tables
from classrooms.models import Classroom
from classrooms.models.coursework import Answer, Mark
from tests.classroom import Desk
from tests.conftest import lacking
from tests.coursework.work import marking

RELEASED = Path(__file__).with_name("released")
WRITE = "predators-write"


def lines(content):
    return content.decode("utf-8-sig").splitlines()


@pytest.mark.django_db(transaction=True)
def test_it_is_exported_as_it_was_and_keeps_its_picks_and_what_was_returned():
    call_command("restore", RELEASED / "work.turtles")
    then, room = json.loads((RELEASED / "exported.json").read_text("utf-8")), Classroom.objects.get()
    book = gradebook(room)
    assert lines(csv_bytes(book.table())) == then["gradebook.csv"]
    assert lines(csv_bytes(book.points())) == then["marks.csv"]
    for season in room.seasons.all():
        files, before = archive.season_files(season), then["seasons"][season.code]
        assert json.loads(json.dumps(asdict(questions_of(season)))) == before["questions"]
        assert sorted(lines(files["answers.csv"])[1:]) == sorted(before.get("answers.csv", [])[1:])
        if season.title == "plain":
            assert lines(files["marks.csv"]) == before["marks.csv"]

    lesson = room.seasons.get(title="lesson")
    papers = {one.player.real_name[:3]: one for one in marks.papers(lesson.prompts.get(key=WRITE))}
    assert papers["Ada"].mark.returned == {"points": 3, "most": 4, "comment": "Returned"}
    assert papers["Cem"].mark.returned == {"points": None, "most": None, "comment": "Only a comment"}
    assert [name for name, one in papers.items() if one.is_unread] == ["Ben"]
    assert marks.returning(lesson) == (2, 1, 1)
    page = marking(Desk(lesson), WRITE)
    assert re.findall(r"Written when the question was.*?Claim.</b> (.*?)<", page, re.S) == [
        "Under the first words"
    ]
    assert [one.written for one in picks.on_the_wall(lesson, WRITE)] == [[("Claim", "Shown, then emptied")]]
    assert [one.answer.starred for one in picks.to_pick_from(lesson, "predators-discuss")] == [True]
    assert sum(count for _choice, count in answers.predicted(lesson, "predators-predict")[1]) == 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.runs_on("postgresql")
def test_it_migrates_in_place_on_postgresql():
    """A restore migrates in SQLite, which does not mind rows and tables changing in one transaction."""
    if connection.vendor != "postgresql":
        lacking("PostgreSQL")
    path, own = RELEASED / "work.turtles", {"OPTIONS": {"options": "-c search_path=released"}}
    applied = backup.verified(path).migrations
    old = connections["released"] = type(connections["default"])(connection.settings_dict | own, "released")
    try:
        old.cursor().execute("CREATE SCHEMA released")
        MigrationExecutor(old).migrate([(tables.APP, applied[-1])])
        with transaction.atomic("released"):
            restoring._load(old, tables.after(applied), backup.contents(path))
        executor = MigrationExecutor(old)
        executor.migrate(executor.loader.graph.leaf_nodes())
        given = Mark.objects.using("released").filter(prompt__key=WRITE).order_by("player")
        assert list(given.values_list("points", "returned__points")) == [(3, 3), (2, None), (None, None)]
        assert Answer.objects.using("released").filter(value__claim="Under the first words").count() == 1
    finally:
        old.cursor().execute("DROP SCHEMA released CASCADE")
        old.close()
        del connections["released"]
