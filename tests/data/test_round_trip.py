import os
import stat
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import JSONField, Value

from classrooms.coursework import questions
from classrooms.coursework.catalogue import Questions
from classrooms.data.backup import archive, tables
from classrooms.live import reading
from classrooms.live.reading import scene_of
from classrooms.models import Match, Move, Season, Snapshot, Teacher
from classrooms.models.accounts import SignUp
from classrooms.models.lessons import LessonDraft
from classrooms.models.people import TermExport
from classrooms.models.rescue import Draft
from tests.accounts.browsers import sign_in
from tests.classroom import (
    EVERYTHING,
    Desk,
    Pupil,
    assert_replays,
    class_in_play,
    new_season,
    new_teacher,
    state_of,
)
from tests.data.stored import data, our_models
from tests.server import Server, environment, turtles
from tests.site.school import School

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.runs_on("sqlite", "postgresql")]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.turtles"


def fill_every_table():
    season = Season.objects.get(code=School().things["finished"])
    asked = Questions("Wer überlebt?", ("🐢",), ('"Why?"',))
    questions.edit(season, asked)
    questions.keep_as_default(season.classroom.teachers.get(), season.game, asked)
    season.trials.create(key="k", recipe={"seed": "é"}, heard_at=season.ended_at, decks=[{"eggs": 0.1}])
    season.kept_evidence.create(version="v", data={"rows": [["Zoë", 2.35, None]]})
    LessonDraft.objects.create(season=season, began_as={"title": "Zoë"}, document={"title": "Zoé"})
    TermExport.objects.get().parts.create(content=bytes(range(256)))
    teacher = season.classroom.teachers.get()
    teacher.comments.create(text="Goed zo 🐢")
    teacher.lessons.get().pictures.create(size=2, content=b"\0\xff")
    season.players.first().answers.update(starred=True, shown={"claim": "é"})
    projects, player = {"culverts": [["e2", "f2"]], "plantings": {"a2": "B"}}, season.players.first()
    Draft.objects.create(player=player, projects=projects)
    tested = {"projects": projects, "expects_better": True, "reason": "é", "score": 0.1, "odds": {"a1": 0.1}}
    player.field_tests.create(number=1, key="k", **tested)
    course = season.classroom.section.course
    course.guests.add(course.platform.accounts.create(user_id="é", teacher=teacher).teacher)
    course.members.get().sendings.create(activity=course.activities.get(), season=season, wanted="a")
    course.platform.launches.create(message={"title": "é"}, expires_at=season.ended_at)
    SignUp.set_open(True)
    sign_in("ours", "a guess")


def test_every_value_of_every_model_comes_back_and_play_goes_on(file):
    """A restore passes through SQLite, so under PostgreSQL every value crosses in both directions."""
    fill_every_table()
    over, *_ = class_in_play("Zoë <b>李</b> =O'Neil🐢", EVERYTHING)
    over.press("end")
    desk, ada, ben = class_in_play("Ada Ben", call_seconds=600)
    ada.move()
    before = data()
    call_command("backup", file)
    assert {line["table"] for line in archive.contents(file) if isinstance(line, dict)} == set(before)
    assert len(before) == len(our_models())
    assert [table for table, rows in before.items() if not rows] == [], "add a row in fill_every_table"

    ben.move()
    new_season()
    call_command("restore", file, replace=True)
    assert data() == before
    assert not Session.objects.exists()
    ben.move()
    assert ada.marks["round"] == 2
    assert_replays(desk.season)
    assert new_season().pk > desk.season.pk


@pytest.mark.runs_on("postgresql")
def test_a_running_server_builds_on_nothing_from_before_a_restore(file):
    desk = Desk(new_season())
    ada = Pupil(desk.season, "Ada")
    desk.press("start")
    call_command("backup", file)
    ada.move(0)
    remembered = scene_of(desk.season.pk).stage
    call_command("restore", file, replace=True)
    ada.move(30)
    ada.move()
    # As a worker would, which has not looked meanwhile.
    reading._kept(desk.season.pk)[0] = remembered
    reading._handed_over.clear()
    assert scene_of(desk.season.pk).stage.together[0].state == state_of(desk.season)


def test_json_null_is_not_mistaken_for_no_value(file):
    new_season()
    Snapshot.objects.update(state=Value(None, JSONField()))
    call_command("backup", file)
    call_command("restore", file, replace=True)
    assert Snapshot.objects.get().state is None


def test_a_backup_holds_one_moment_and_lets_play_go_on_meanwhile(file, monkeypatch):
    _desk, ada = class_in_play("Ada")
    before, rows = data(), tables.rows

    def play():
        ada.move()
        connection.close()

    def overtaken(database, table):
        if table._meta.db_table == Move._meta.db_table:
            with ThreadPoolExecutor() as elsewhere:
                elsewhere.submit(play).result()
        return rows(database, table)

    with monkeypatch.context() as patch:
        patch.setattr(tables, "rows", overtaken)
        call_command("backup", file)
    assert Match.objects.get().round == 2
    call_command("restore", file, replace=True)
    assert data() == before


def over_http(server, pupil):
    cookies = {name: cookie.value for name, cookie in pupil.client.cookies.items()}
    headers = {"X-CSRFToken": cookies["csrftoken"], "HX-Request": "true"}
    return httpx.Client(base_url=server.url + pupil.path, cookies=cookies, headers=headers, trust_env=False)


def test_a_class_moves_to_another_server_in_the_middle_of_a_round_and_back(server, file, tmp_path):
    """Under PostgreSQL, this is from there to SQLite and from SQLite to there."""
    desk, ada, ben = class_in_play("Ada Ben")
    asked = {"seat": ada.marks["seat"], "round": 1, "move": ada.choices()[0]}
    last = {"seat": ben.marks["seat"], "round": 1, "move": ben.choices()[0], "sequence": 1}
    with over_http(server, ada) as browser, ThreadPoolExecutor() as elsewhere:
        assert browser.post("move/", data={**asked, "sequence": 1}).status_code == 200
        saving, sequence = elsewhere.submit(turtles, "backup", file, env=server.env), 1
        while not saving.done():
            sequence += 1
            assert browser.post("move/", data={**asked, "sequence": sequence}).status_code == 200
    assert saving.result().returncode == 0, saving.result().stderr

    (folder := tmp_path / "new").mkdir()
    restored = turtles("restore", file, env=environment(folder))
    assert "Seasons: 1" in restored.stdout, restored.stderr
    with Server(folder) as second, over_http(second, ada) as first, over_http(second, ben) as other:
        assert first.get("view/").json()["marks"]["chosen"] == asked["move"]
        assert other.post("move/", data=last).status_code == 200
        assert first.get("view/").json()["marks"]["round"] == 2
        assert turtles("backup", file, "--replace", env=second.env).returncode == 0

    call_command("restore", file, replace=True)
    with over_http(server, ada) as browser:
        assert browser.get("view/").json()["marks"]["round"] == 2, "the server that kept running"
    assert_replays(desk.season)
    Pupil(desk.season, "Cem")


@pytest.mark.runs_on("postgresql")
def test_restore_never_overwrites_data_unasked(file):
    new_teacher("ada")
    call_command("backup", file)
    Teacher.objects.update(username="ben")
    with pytest.raises(CommandError, match=r"already has data.*--replace"):
        call_command("restore", file)
    assert Teacher.objects.get().username == "ben"


def test_a_restore_that_fails_halfway_changes_nothing(file, monkeypatch):
    call_command("backup", file)
    new_season()
    before, fill = data(), tables.fill

    def full_disk(database, table, *rest):
        if database.alias == "default" and table._meta.db_table == Season._meta.db_table:
            raise OSError("No space left on device")
        fill(database, table, *rest)

    monkeypatch.setattr(tables, "fill", full_disk)
    with pytest.raises(CommandError, match="No space left"):
        call_command("restore", file, replace=True)
    assert data() == before


def test_backup_overwrites_nothing_unasked_and_keeps_its_file_private(file, tmp_path, settings):
    new_season()
    file.write_text("my only copy")
    for target, cause in [
        (file, "exists"),
        (tmp_path, "is a folder"),
        (tmp_path / "missing" / "x", "can't be written"),
        (settings.DATA_DIR / "secret-key", "part of the site"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command("backup", target)
    assert file.read_text() == "my only copy"
    call_command("backup", file, replace=True)
    assert list(tmp_path.iterdir()) == [file]
    assert os.name == "nt" or stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.runs_on("postgresql")
def test_a_row_longer_than_a_line_may_be_comes_back_whole(file, monkeypatch):
    monkeypatch.setattr(archive, "LINE_BYTES", 2**16)
    held = new_season().classroom.teachers.get().term_exports.create(problem='"é\\' * 2**14)
    held.parts.create(content=bytes(range(256)) * 2**10)
    before = data()
    call_command("backup", file)
    TermExport.objects.all().delete()
    call_command("restore", file, replace=True)
    assert data() == before
