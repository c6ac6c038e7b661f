"""Classes in a guided lesson, through the real views."""

import re
from functools import partial

from classrooms.coursework import assignments
from classrooms.home_range import HOME_RANGE
from classrooms.lessons import setting_up
from classrooms.lessons.document import Lesson, built_in
from classrooms.models import Season
from tests.classroom import Desk, Pupil, new_teacher
from tests.home_range import legs as classes

NAMES = ("Ada Lovelace", "Ben Okri", "Cem Yıldız", "Dee Dee", "Eve Arnold", "Fay Wray")
UNIT = {key: lesson for key, lesson in built_in().items() if lesson.game == HOME_RANGE}
"""`tests/race/` has the race's lesson."""
ALIKE = ("build", "road", "predators", "generations")
"""These go from a puzzle, through play and a chart, to an explanation."""
HX = {"HX-Request": "true"}


def adapted(lesson, level="younger", skipped=(), wording=()):
    """With these steps deleted, and these questions in a teacher's words."""
    steps = []
    for step in lesson.at_level(level).steps:
        own = (
            {"prompt": wording[step.id], "for_younger": None, "for_older": None} if step.id in wording else {}
        )
        steps.append(step.model_copy(update={"skipped": step.id in skipped, **own}))
    return lesson.changed(level=level, steps=steps)


def in_lesson(key="road", names=NAMES[:4], room=None, calls=4, lives=2, details=None, **version):
    room = room or new_teacher().classrooms.create(name="Year 8")
    lesson = adapted(UNIT[key], **version)
    short = lesson.model_copy(update={"settings": {**lesson.settings, "calls": calls, "lives": lives}})
    season = setting_up.create(room, short, "meadow", timed=False, **(details or {}))
    return Desk(season), [Pupil(season, name) for name in names]


def with_a_look(lesson):
    """As releases stored it: a finished chart in place of the students' own."""
    stored = lesson.to_json()
    for step in stored["steps"]:
        if step["kind"] == "chart":
            for field in ("measures", "groupings", "starter", "older_starter"):
                del step[field]
            step.update(kind="look", answered=True)
    return Lesson.model_validate(stored)


def assigned(key, *sizes, own_chart=True, **sequence):
    """One lesson for several classes."""
    teacher, lesson = new_teacher(), UNIT[key]
    lesson = lesson if own_chart else with_a_look(lesson)
    rooms = [teacher.classrooms.create(name=f"Period {n}") for n in range(1, len(sizes) + 1)]
    settings, sequence = {**lesson.settings, "calls": 4, "lives": 2}, {**lesson.sequence, **sequence}
    short = lesson.model_copy(update={"settings": settings, "sequence": sequence})
    seasons = assignments.set_for(rooms, partial(setting_up.create, lesson=short, seed="meadow", timed=False))
    return [(Desk(s), [Pupil(s, name) for name in NAMES[:n]]) for s, n in zip(seasons, sizes, strict=True)]


def step_of(desk):
    season = Season.objects.get(pk=desk.season.pk)
    return Lesson.of(season).at(season.step).id


def number_of(desk, id):
    lesson = Lesson.of(Season.objects.get(pk=desk.season.pk))
    return lesson.number(lesson.step(id))


def of_kind(key, kind):
    """The first such step of a built-in lesson."""
    return next(step for step in UNIT[key].steps if step.kind == kind)


def go(desk, to):
    assert desk.press("step", seen=step_of(desk), to=to).status_code == 204
    assert step_of(desk) == to


def play(desk, pupils):
    """Every play step, as far as each lasts."""
    for step in Lesson.of(desk.season).taught:
        if step.is_play:
            go(desk, step.id)
            while "/start/" in desk.view()["parts"]["controls"]:
                classes.play_leg(desk, pupils)


def chart_step(key):
    return next(step for step in UNIT[key].steps if step.kind == "chart")


def work(pupil, step, query=""):
    return pupil.client.get(f"{pupil.path}steps/{step}/{query}", headers=HX)


def listed(desk, step):
    return desk.client.get(f"{desk.path}steps/{step}/answers/").text


def pick(desk, step, pupil, action, on=True, read=None):
    player = pupil.player.pk
    found = re.search(rf'"player": {player}, "action": "show", "read": "(\w+)"', listed(desk, step))
    sent = {"player": player, "action": action, "read": read or (found[1] if found else "")}
    return desk.press(f"steps/{step}/pick", **sent, **({"on": "on"} if on else {}))


def on_screen(desk, page=""):
    return " ".join(desk.view(page)["parts"].values())
