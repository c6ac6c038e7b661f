"""SQLite's WAL-reset bug needs a commit that resets the log while a checkpoint is starting."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

import classrooms
from classrooms.data import housekeeping
from classrooms.data.privacy import scrubbing
from classrooms.data.storage import checkpoints, files
from classrooms.models import Classroom

pytestmark = [
    pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has this log"),
    pytest.mark.django_db(transaction=True),
]
TAKE_THE_TURN = """
import sys
from django.core.files import locks
with open(sys.argv[1], "ab") as turn:
    print(locks.lock(turn, locks.LOCK_EX | locks.LOCK_NB), flush=True)
    sys.stdin.read()
"""


def log():
    return Path(f"{files.main_file()}-wal")


def another_commit_resets_the_log():
    """Each reset gives the log's header new salts."""
    before = log().read_bytes()[16:24]
    with closing(sqlite3.connect(files.main_file())) as other, other:
        other.execute("UPDATE classrooms_classroom SET name = name || '!'")
    return log().read_bytes()[16:24] != before


def scrub():
    scrubbing._scrub(rewrite=False)


@pytest.mark.parametrize("second", [checkpoints.checkpoint, scrub])
def test_no_commit_can_reset_the_log_as_a_checkpoint_starts_right_after_another(second):
    Classroom.objects.create(name="8b")
    assert checkpoints.checkpoint()
    assert another_commit_resets_the_log(), "this is the state that the bug needs"
    assert checkpoints.checkpoint()
    resets = []

    def commit_at_the_last_moment(execute, sql, *rest):
        if "wal_checkpoint" in sql:
            resets.append(another_commit_resets_the_log())
        return execute(sql, *rest)

    with connection.execute_wrapper(commit_at_the_last_moment):
        second()
    assert resets == [False]
    assert Classroom.objects.get().name == "8b!!"


def test_processes_take_turns():
    command = [sys.executable, "-c", TAKE_THE_TURN, f"{files.main_file()}.checkpoint"]
    assert checkpoints.checkpoint()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
        assert other.stdout.readline() == "True\n"
        assert not checkpoints.checkpoint()


def test_the_log_is_moved_by_the_servers_housekeeping_and_never_by_a_commit():
    size = 2 * checkpoints.DUE_PAGES * 4096
    before = files.main_file().stat().st_mtime_ns
    Classroom.objects.create(name="x" * size)
    assert checkpoints.is_due()
    assert files.main_file().stat().st_mtime_ns == before
    housekeeping.shorten_log()
    assert files.main_file().stat().st_size > size
    Classroom.objects.create(name="8b")
    assert not checkpoints.is_due()
    Classroom.objects.all().delete()
    assert scrubbing._scrub(rewrite=True)


def test_no_other_code_asks_for_a_checkpoint():
    sources = Path(classrooms.__file__).parent.rglob("*.py")
    asking = [path.name for path in sources if re.search(rb"wal_(auto)?checkpoint", path.read_bytes())]
    assert asking == ["checkpoints.py"]
