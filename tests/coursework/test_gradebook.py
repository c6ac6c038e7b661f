"""What a process remembers between one look at a gradebook and the next."""

import subprocess
import sys

import pytest

from bench.classroom.server import environment
from classrooms.coursework.gradebook import gradebook
from tests.classroom import Desk, Pupil, new_season


@pytest.mark.django_db
def test_it_follows_every_change_to_a_season_that_it_has_shown():
    season = new_season({"calls": 4, "lives": 5})
    desk, ada = Desk(season), Pupil(season, "Ada")

    def reached():
        return [marks[0].progress.reached for _student, marks in gradebook(season.classroom).rows]

    desk.press("start")
    ben = Pupil(season, "Ben")
    assert reached() == ["not_started", "not_started"]
    ada.move()
    assert reached() == ["started", "not_started"]
    desk.press(f"people/{ben.player.pk}/remove", on="on")
    assert reached() == ["started", "removed"]


def test_every_kind_of_prompt_is_known_before_any_lesson_is_opened(tmp_path):
    script = (
        "import django; django.setup(); from classrooms.coursework import kinds;"
        "print(kinds.named('wondering').name)"
    )
    done = subprocess.run([sys.executable, "-c", script], env=environment(tmp_path), capture_output=True)
    assert done.stdout.strip() == b"wondering", done.stderr
