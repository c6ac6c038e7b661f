"""A backup is restored through every migration since its release, so each must keep its effect for good."""

import ast
import sys
from importlib import import_module
from pathlib import Path

import pytest

from classrooms import migrations

FILES = sorted(Path(migrations.__file__).parent.glob("*.py"))


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module or ''}.{alias.name}" for alias in node.names)


def test_no_migration_imports_todays_code():
    """What one needs is copied into it, or beside it. A field's default goes in `migrations/_defaults.py`."""
    found = {(path.name, name) for path in FILES for name in imported(path)}
    assert ("0001_initial.py", "django.db.migrations") in found
    assert not {
        (file, name)
        for file, name in found
        if name.partition(".")[0] not in {"django", *sys.stdlib_module_names}
        and not name.startswith("classrooms.migrations._")
    }


@pytest.mark.parametrize(
    ("typed", "listed", "means", "could_be"),
    [
        ("Sam", "Samuel Ortiz", False, True),
        ("emma s.", "Emma Stone-Ray", True, True),
        ("Emma Stone", "Emma", True, False),
        ("Kim Lee (2)", "Lee Kim", True, True),
        ("Soren OBrien", "Søren O’Brien", True, True),
        ("Jose", "José Núñez", True, True),
        ("Stone", "Emma Stone", False, False),
    ],
)
def test_stored_players_are_matched_as_they_were_at_the_release(typed, listed, means, could_be):
    frozen = import_module("classrooms.migrations.0007_keys_and_devices_of_stored_players")
    assert (frozen.means(typed, listed), frozen.could_be(typed, listed)) == (means, could_be)
