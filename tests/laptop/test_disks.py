"""A full disk, a read-only folder and a damaged database: each is named, and its way out works."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from django.db import connection
from django.test import Client

from classrooms.common import reserve, trouble
from classrooms.data.storage import salvage
from classrooms.models import Season
from tests.classroom import class_in_play
from tests.roster.school import Office
from tests.server import MANAGE, Server, environment, free_port, turtles
from tests.site.school import School

PAGE = 4096


@pytest.fixture(autouse=True)
def _nothing_noticed(monkeypatch):
    monkeypatch.setattr(trouble, "_last_noticed", {})


@contextmanager
def failing_writes(code):
    def fail(execute, sql, *arguments):
        if not sql.startswith(("INSERT", "UPDATE", "DELETE")):
            return execute(sql, *arguments)
        error = sqlite3.OperationalError("no")
        error.sqlite_errorcode = code
        with connection.wrap_database_errors:
            raise error

    with connection.execute_wrapper(fail):
        yield


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("code", "cause", "way_out"),
    [
        (sqlite3.SQLITE_FULL, "disk is full", "delete old seasons"),
        (sqlite3.SQLITE_READONLY_DIRECTORY, "may not write", "writable"),
        (sqlite3.SQLITE_CORRUPT, "is damaged", "run.py repair"),
        (sqlite3.SQLITE_IOERR_WRITE, "refuses to read or write", "is connected"),
    ],
)
def test_everyone_hears_the_cause_and_the_teacher_the_way_out(code, cause, way_out, caplog):
    desk, ada = class_in_play("Ada")
    desk.season.players.update(seen_at="2020-01-01T00:00Z")
    with failing_writes(code):
        assert ada.marks["phase"] == "play"
        student, teacher = ada.press("move", seat=1, round=1, sequence=9, move="wait:a1"), desk.press("end")
    assert (student.status_code, cause in student.text, way_out in student.text) == (503, True, False)
    for said in (teacher.text, desk.client.get(desk.path).text, desk.client.get("/teach/").text, caplog.text):
        assert cause in said
        assert way_out in said
    assert Client().get("/healthz").status_code == 503


@pytest.mark.django_db(transaction=True)
def test_a_full_disk_gives_up_its_reserve_first_to_play_and_then_to_delete(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    reserve.refill()
    office, taken = Office(), lambda: sum(path.stat().st_size for path in tmp_path.glob("reserve-*"))
    season = office.season()
    monkeypatch.setattr(reserve, "free_bytes", lambda: 0)
    assert Client().get("/healthz").text == "the disk is full\n"
    with failing_writes(sqlite3.SQLITE_FULL):
        office.post("set-expiry", days=30)
    assert taken() == reserve.SHARE_BYTES
    office.post("delete-season", season.code)
    assert (taken(), Season.objects.count()) == (0, 0)


@pytest.fixture(scope="module")
def two_seasons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    env = environment(folder / "data")
    codes = [
        json.loads(turtles("demo", "--bots", "200", "--seed", seed, env=env).stdout)["code"] for seed in "ab"
    ]
    assert turtles("backup", str(folder / "site.turtles"), env=env).returncode == 0
    return folder, codes


@pytest.fixture
def site(two_seasons, tmp_path):
    shutil.copytree(two_seasons[0], tmp_path, copy_function=shutil.copy, dirs_exist_ok=True)
    return tmp_path


def serve(site):
    return turtles("serve", "--host", "127.0.0.1", "--port", str(free_port()), env=environment(site / "data"))


def zero_first_leaf(file, table):
    with closing(sqlite3.connect(file)) as database:
        (root,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    content = bytearray(file.read_bytes())
    page = content[(root - 1) * PAGE : root * PAGE]
    assert page[0] == 5, "the table must be longer than a page"
    cell = int.from_bytes(page[12:14])
    leaf = int.from_bytes(page[cell : cell + 4])
    content[(leaf - 1) * PAGE : leaf * PAGE] = bytes(PAGE)
    file.write_bytes(content)


def test_one_zeroed_page_stops_the_start_and_a_repair_keeps_the_other_season(site, two_seasons):
    zero_first_leaf(site / "data/turtles.sqlite3", "classrooms_seat")
    refused = serve(site)
    assert (refused.returncode, "is damaged" in refused.stderr, "repair" in refused.stderr) == (1, True, True)
    repaired = turtles("repair", env=environment(site / "data"))
    assert "Seasons: 1." in repaired.stdout, repaired.stderr
    assert f"are deleted: {two_seasons[1][0]}." in repaired.stdout
    assert len(list((site / "data/damaged").glob("*.sqlite3"))) == 1
    with Server(site / "data") as server:
        assert "not damaged" in turtles("repair", env=server.env).stdout


def test_a_backup_replaces_a_truncated_database(site):
    env = environment(site / "data")
    os.truncate(site / "data/turtles.sqlite3", 5 * PAGE + 100)
    assert "restore FILE --replace" in turtles("backup", str(site / "new.turtles"), env=env).stderr
    assert "nothing was changed" in turtles("repair", env=env).stderr
    assert "add --replace" in turtles("restore", str(site / "site.turtles"), env=env).stderr
    assert "Seasons: 2." in turtles("restore", str(site / "site.turtles"), "--replace", env=env).stdout


@pytest.mark.django_db(transaction=True)
def test_a_repair_takes_no_sound_season_of_any_kind_for_broken(tmp_path):
    School()
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        connection.connection.backup(copy)
    assert salvage.rebuild(tmp_path / "copy", tmp_path / "sound") == salvage.Losses()


if sys.platform == "linux":

    def test_a_read_only_folder_is_named_and_can_still_be_backed_up(site):
        def run(*arguments):
            # Root may write anywhere, unless it gives that right up.
            humble = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
            command = [*humble, *MANAGE, *arguments]
            return subprocess.run(
                command, env=environment(site / "data"), capture_output=True, text=True, timeout=120
            )

        subprocess.run(["chmod", "-R", "a-w", site / "data"], check=True)
        assert "writable" in run("serve", "--host", "127.0.0.1", "--port", str(free_port())).stderr
        assert run("backup", site / "new.turtles").stderr == ""
        restored = turtles("restore", str(site / "new.turtles"), env=environment(site / "elsewhere"))
        assert "Seasons: 2." in restored.stdout
