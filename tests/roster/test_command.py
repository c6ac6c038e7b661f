"""`turtles roster FILE`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

SAMPLES = Path(__file__).parent / "samples"
MANAGE = Path(__file__).parents[2] / "manage.py"


def test_names_and_skipped_rows_go_their_own_ways_in_utf_8_whatever_the_locale():
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, MANAGE, "roster", SAMPLES / "canvas.csv"]
    done = subprocess.run(command, env=ascii_only, capture_output=True, check=True)
    assert done.stdout.splitlines() == (SAMPLES / "expected.txt").read_bytes().splitlines()
    assert done.stderr.decode().splitlines() == [
        "Skipped row 2: The name is empty.",
        "Skipped row 3 (Points Possible): A row of points, dates or totals.",
        "Skipped row 9 (Test Student): A test student.",
    ]


def test_a_guess_is_announced_and_can_be_corrected(tmp_path, capsys):
    file = tmp_path / "class.csv"
    file.write_text("Ray;Ada\nLund;Emma\n")
    call_command("roster", file)
    assert "--columns given,family" in capsys.readouterr().err
    call_command("roster", file, "--columns", "family,given")
    assert capsys.readouterr() == ("Ada Ray\nEmma Lund\n", "")


@pytest.mark.parametrize(
    ("name", "cause"), [("missing.csv", "Cannot read"), (".", "Cannot read"), ("a", "PDF")]
)
def test_bad_input_is_a_command_error(tmp_path, name, cause):
    (tmp_path / "a").write_bytes(b"%PDF-1.7")
    with pytest.raises(CommandError, match=cause):
        call_command("roster", tmp_path / name)
