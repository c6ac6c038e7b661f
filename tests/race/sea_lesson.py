"""A class in the sea turtles lesson, through the real views."""

import html
import re

from django.test import Client

from classrooms.lessons import setting_up
from classrooms.lessons.document import built_in
from classrooms.models import Season
from tests.classroom import Desk, Pupil, new_teacher
from tests.lessons.classes import HX
from tests.race.races import NAMES

LESSON = built_in()["sea-turtles"]
HOMEWORK = {"pace": Season.Pace.OWN}


def in_lesson(count, lesson=LESSON, details=None, **changes):
    room = new_teacher().classrooms.create(name="Year 8")
    season = setting_up.create(room, lesson.model_copy(update=changes), "", **(details or {}))
    return Desk(season), [Pupil(season, name) for name in NAMES[:count]]


def throw(pupils, times=1000):
    """Whoever of them has the dice throws. Returns how often that was."""
    for thrown in range(times):
        views = ((pupil, pupil.view()) for pupil in pupils)
        pupil, seen = next((one for one in views if "actor" in one[1]["marks"]), (None, None))
        if pupil is None:
            return thrown
        assert pupil.send("throw", seen).status_code == 200
    return times


def walk_to(pupil, id):
    """Alone, racing on the way."""
    while (step := LESSON.steps[pupil.marks["step"] - 1]).id != id:
        if step.is_play and pupil.marks["phase"] == "lobby":
            assert pupil.press("go-on").status_code == 204
            throw([pupil])
        assert pupil.press("step", seen=step.id, to=LESSON.beside(step, 1).id).status_code == 204


def run(trials="", guess="shrinks", older=False, **survival):
    sent = {f"survival-{stage}": typed for stage, typed in survival.items()}
    sent |= {"trials": trials, "guess": guess, "mode": "try", **({"older": ""} if older else {})}
    return Client().get("/race/population/", sent, headers=HX)


def trials_in(page):
    return html.unescape(re.search(r'data-trials="([^"]*)"', page.text)[1])
