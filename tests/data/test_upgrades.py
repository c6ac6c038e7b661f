"""A later release is this one with one migration more, in processes of its own."""

import errno
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from classrooms import migrations
from classrooms.data.backup import archive, restoring, tables
from classrooms.data.backup.copies import copies_folder
from classrooms.management import database
from tests.classroom import new_season
from tests.server import environment, turtles

LATER = """
import time
from django.db import migrations

def shout(apps, editor):
    # Long enough for a second process to arrive.
    time.sleep(0.3)
    classrooms = apps.get_model("classrooms", "Classroom").objects.using(editor.connection.alias)
    for classroom in classrooms.order_by("pk"):
        classroom.label += "!"
        classroom.save()

class Migration(migrations.Migration):
    dependencies = {dependencies}
    operations = [migrations.RenameField("classroom", "name", "label"), migrations.RunPython(shout)]
"""


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    folder = tmp_path_factory.mktemp("later")
    shutil.copytree(Path(migrations.__file__).parent, folder / "later_migrations")
    leaves = MigrationLoader(None).graph.leaf_nodes("classrooms")
    (folder / "later_migrations" / "9000_later.py").write_text(LATER.format(dependencies=leaves))
    (folder / "later.py").write_text(
        "from turtlesite.settings import *\nMIGRATION_MODULES = {'classrooms': 'later_migrations'}\n"
    )
    return {"DJANGO_SETTINGS_MODULE": "later", "PYTHONPATH": str(folder)}


def ask(path, query):
    with closing(sqlite3.connect(path)) as opened:
        return [value for (value,) in opened.execute(query)]


def test_two_processes_that_start_together_migrate_once_after_one_copy(tmp_path, later):
    now, then = environment(tmp_path), environment(tmp_path, **later)
    site, copies = tmp_path / "turtles.sqlite3", tmp_path / "before-migration"
    assert turtles("demo", env=now).returncode == 0
    assert not copies.exists(), "a new database has nothing to lose"

    copies.touch()
    assert "nothing was migrated" in turtles("migrate", env=then).stderr
    copies.unlink()

    with closing(sqlite3.connect(site)) as running, ThreadPoolExecutor() as together:
        # As under a running server, this change is still only in the write-ahead log.
        running.execute("UPDATE classrooms_classroom SET name = 'Year 8'").connection.commit()
        done = list(together.map(lambda _: turtles("migrate", env=then), range(2)))
    assert [(each.returncode, each.stderr) for each in done] == [(0, "")] * 2
    assert ask(site, "SELECT label FROM classrooms_classroom") == ["Year 8!"]
    assert [ask(copy, "SELECT name FROM classrooms_classroom") for copy in copies.iterdir()] == [["Year 8"]]
    assert "from a newer release" in turtles("demo", env=now).stderr


@pytest.mark.django_db(transaction=True)
def test_a_later_release_restores_a_backup_of_this_one(tmp_path, later):
    new_season()
    call_command("backup", tmp_path / "old.turtles")
    done = turtles("restore", tmp_path / "old.turtles", env=environment(tmp_path, **later))
    assert done.returncode == 0, done.stderr
    assert ask(tmp_path / "turtles.sqlite3", "SELECT label FROM classrooms_classroom") == ["Year 8!"]
    assert not list(tmp_path.glob("restoring-*"))


def test_only_the_newest_copies_are_kept(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    copies_folder().mkdir()
    names = [f"2027-0{month}-01-080000-at-000{month}_more.sqlite3" for month in range(1, 6)]
    for name in names:
        (copies_folder() / name).touch()
    database.drop_old_copies()
    assert sorted(path.name for path in copies_folder().iterdir()) == names[-database.KEPT_COPIES :]


def test_a_backup_of_the_wrong_folder_is_not_passed_off_as_a_backup(tmp_path):
    done = turtles("backup", tmp_path / "site.turtles", env=environment(tmp_path))
    assert (done.returncode, done.stderr.count("\n"), "no data to back up" in done.stderr) == (1, 1, True)


@pytest.mark.django_db(transaction=True)
def test_an_empty_site_does_not_replace_a_backup(tmp_path):
    (good := tmp_path / "site.turtles").write_text("good")
    with pytest.raises(CommandError, match="no data to back up"):
        call_command("backup", good, "--replace")
    assert good.read_text() == "good"


@pytest.mark.django_db(transaction=True)
def test_a_backup_that_fails_halfway_leaves_the_one_that_it_was_to_replace(tmp_path, monkeypatch):
    def full_disk(file, heading, lines):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    new_season()
    (good := tmp_path / "site.turtles").write_text("good")
    monkeypatch.setattr(archive, "write", full_disk)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", good, "--replace")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["good"]


@pytest.mark.django_db(transaction=True)
def test_a_restore_makes_its_scratch_tables_as_the_migrations_do(tmp_path):
    """So a migration that changes a table behind the models' back, by plain SQL, is noticed."""

    def rules(of):
        with of.cursor() as cursor:
            return {
                name: (
                    {
                        (one.name, one.type_code, one.null_ok)
                        for one in of.introspection.get_table_description(cursor, name)
                    },
                    {
                        (tuple(one["columns"]), one["unique"], one["check"], one["foreign_key"])
                        for one in of.introspection.get_constraints(cursor, name).values()
                    },
                )
                for name in tables.after(tables.applied(of))
            }

    new_season()
    call_command("backup", tmp_path / "site.turtles")
    with restoring.rebuilt(tmp_path / "site.turtles") as (_heading, scratch):
        assert rules(scratch) == rules(connection)
