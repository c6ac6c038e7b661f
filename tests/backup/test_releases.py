"""Each file in `releases/` was written by a release. Add to them, and never change one.

Each holds one class with seasons of both games: some finished, and one in the middle of a round.
"""

import gzip
import json
import re
from pathlib import Path

import pytest
from django.core.management import call_command
from django.utils.html import escape

from classrooms.data.backup import archive
from classrooms.lessons.document import Lesson
from classrooms.live import pace
from classrooms.models import Device, Match, Move, Player, Result, Season, Student, World
from classrooms.models.coursework import Answer
from classrooms.models.lessons import OwnLesson
from classrooms.models.people import TermExport
from classrooms.models.rescue import FieldTest
from tests.classroom import Desk, assert_replays

pytestmark = pytest.mark.runs_on("sqlite", "postgresql")
RELEASES = Path(__file__).with_name("releases")
EARLY = [RELEASES / "format-1.turtles", RELEASES / "format-1-migration-0014.turtles"]
"""These stored settings, plans and answers in columns that have since moved."""
LATER = sorted(set(RELEASES.glob("*.turtles")) - set(EARLY))


def column(path, table, name):
    """As the file has it, read without the backup's own code."""
    values, columns = [], None
    for line in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
        if isinstance(line, dict):
            columns = line["columns"] if line.get("table") == f"classrooms_{table}" else None
        elif columns:
            values.append(line[columns.index(name)])
    assert values, table
    return values


def test_the_present_format_has_its_file():
    assert (RELEASES / f"format-{archive.FORMAT}.turtles").is_file()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("path", EARLY, ids=lambda path: path.stem)
def test_a_released_backup_opens_whole_replays_and_plays_on(path):
    call_command("restore", path)
    seasons = list(Season.objects.order_by("pk"))
    toggles = zip(*(column(path, "eventtoggle", name) for name in ("season_id", "event", "on")), strict=True)
    on = [(season, event) for season, event, is_on in toggles if is_on]
    for season, stored in zip(seasons, column(path, "season", "settings"), strict=True):
        events = [event for pk, event in on if pk == season.pk]
        assert {"events": [], **season.settings} == {**stored, "events": events}
    assert [season.first_world.plan for season in seasons] == column(path, "season", "plan")
    assert [result.record for result in Result.objects.order_by("pk")] == column(path, "result", "record")
    assert sorted(text for one in Answer.objects.all() for text in one.value.values()) == sorted(
        column(path, "answer", "text")
    )

    opened = set()
    for season in seasons:
        assert_replays(season)
        desk = Desk(season)
        assert "Student Ä" in desk.view()["parts"]["people"]
        pace.set_paused(season.pk, False)
        if match := Match.objects.filter(season=season, solo=False, phase="play").first():
            waiting = list(Move.objects.filter(match=match, round=match.round).values_list("seat", "move"))
            desk.next_call()
            assert waiting == [(seat, move) for seat, move, _ in match.entries.last().data["choices"]]
        pace.end(season.pk)
        assert_replays(season)
        review = desk.client.get(f"{desk.path}review/", follow=True).text
        tabs = re.findall(r'href="([^"?]+)', "".join(re.findall(r'(?s)<nav class="tabs".*?</nav>', review)))
        opened.update(tabs)
        paths = (*tabs, f"{desk.path}review/answers/", f"{desk.path}marks/")
        pages = {path: desk.client.get(path, follow=True) for path in paths}
        assert [path for path, page in pages.items() if page.status_code != 200] == []
        for answer in Answer.objects.filter(prompt__season=season, prompt__kind="reflection"):
            assert escape(answer.value["reflection"]) in pages[f"{desk.path}review/answers/"].text
    assert {"turtles", "compare"} <= {path.split("/")[-2] for path in opened}


@pytest.mark.django_db(transaction=True)
@pytest.mark.runs_on("postgresql")
@pytest.mark.parametrize("path", LATER, ids=lambda path: path.stem)
def test_a_later_release_keeps_its_play_and_its_work_and_opens_every_step(path):
    call_command("restore", path)
    for model, name in ((World, "plan"), (Result, "record"), (Answer, "value"), (FieldTest, "score")):
        stored = column(path, model._meta.model_name, name)
        assert list(model.objects.order_by("pk").values_list(name, flat=True)) == stored
    assert Lesson.model_validate(OwnLesson.objects.get().document).taught

    marking = ""
    for season in Season.objects.all():
        assert_replays(season)
        desk = Desk(season)
        for step in Lesson.of(season).taught if season.lesson else ():
            assert desk.client.get(f"{desk.path}steps/{step.id}/").status_code == 200
            marking += desk.client.get(f"{desk.path}marks/?prompt={step.id}").text
        pace.end(season.pk)
        assert_replays(season)
    assert all(words in marking for words in ("It harms them.", "Dig two.", "Nests are not enough."))
    assert "Student B,2.5" in desk.client.get(f"/teach/classes/{season.classroom_id}/marks.csv").text


@pytest.mark.django_db(transaction=True)
@pytest.mark.runs_on("postgresql")
def test_students_of_the_first_release_get_a_key_each_and_keep_their_devices():
    call_command("restore", RELEASES / "format-1.turtles")
    keys = list(Student.objects.values_list("key", flat=True))
    assert len(set(keys)) == len(keys) > 1
    held = Player.objects.filter(season__classroom__isnull=False).exclude(browser="")
    assert set(Device.objects.values_list("player", "browser")) == set(held.values_list("pk", "browser"))
    assert Student.objects.filter(players__devices__knows_key=True).exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.runs_on("postgresql")
def test_a_released_lesson_keeps_its_step_its_words_its_pick_and_its_marks():
    call_command("restore", RELEASES / "format-1-migration-0014.turtles")
    desk = Desk(Season.objects.get(lesson__key="road"))
    wall = desk.view("projector/")
    assert wall["marks"]["step"] == 6
    assert all(text in wall["parts"]["step"] for text in ("And our bypass?", "It harms them."))
    assert "Student Ä,3" in desk.client.get(f"/teach/classes/{desk.season.classroom_id}/marks.csv").text


@pytest.mark.django_db(transaction=True)
@pytest.mark.runs_on("postgresql")
def test_an_export_that_a_release_held_whole_can_still_be_downloaded(tmp_path):
    source, file = RELEASES / "format-1-migration-0014.turtles", tmp_path / "held.turtles"
    lines, [teacher, *_] = list(archive.contents(source)), column(source, "teacher", "id")
    place = next(n for n, line in enumerate(lines) if "classrooms_termexport" in str(line))
    row = [1, "2026-12-01T10:00:00+00:00", b"PK\0\xff", teacher, None, {}, 100, "", "done", 0]
    lines.insert(place + 1, row)
    with file.open("wb") as opened:
        archive.write(opened, archive.verified(source), lines)
    call_command("restore", file)
    assert TermExport.objects.get().content() == b"PK\0\xff"
