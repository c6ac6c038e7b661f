"""Teams in a rescue, through the real views, as their designer's script goes."""

import html
import json
import re

from classrooms.home_range.rescue.briefs import brief_of
from classrooms.lessons import setting_up
from classrooms.live.reading import stage_of
from classrooms.models import Season
from games.home_range.generator import generate
from games.home_range.presets import RESCUE
from games.home_range.rescue import Brief
from tests.classroom import Desk, Pupil, new_teacher
from tests.lessons.classes import HX, NAMES, UNIT, go, work

DESIGN, IMPROVE, ADVISE = "rescue-design", "rescue-improve", "rescue-advise"
NOTHING = {"culverts": [], "plantings": {}}
BRIEF = Brief.on(generate("meadow"), RESCUE)
FOODS = [at for at, text in BRIEF.land.squares.items() if text == "F"]


def planted(count, letter="B"):
    return {"culverts": [], "plantings": dict.fromkeys(FOODS[:count], letter)}


def in_rescue(names=NAMES[:3], at=DESIGN, room=None, lesson=None, **details):
    room = room or new_teacher().classrooms.create(name="Year 8")
    desk = Desk(setting_up.create(room, lesson or UNIT["rescue"], "meadow", timed=False, **details))
    pupils = [Pupil(desk.season, name) for name in names]
    if at:
        go(desk, at)
    return desk, *pupils


def stage_in(season):
    return stage_of(season.pk, Season.objects.get(pk=season.pk).stamp)


def brief_in(season):
    return brief_of(stage_in(season))


def culverts(season, *places):
    """The projects of a proposal with a culvert at each of these sites, by their number."""
    return brief_in(season).proposal([brief_in(season).sites[place] for place in places]).projects


def state(pupil, step=DESIGN):
    """What a page that has just loaded starts from."""
    return json.loads(html.unescape(re.search(r'data-state="(.*?)"', work(pupil, step).text)[1]))


def send(pupil, step=DESIGN, began=NOTHING, draft=NOTHING, **fields):
    sent = {"act": "draft", "seen": 0, "began": json.dumps(began), "draft": json.dumps(draft), **fields}
    return pupil.client.post(f"{pupil.path}steps/{step}/", sent, headers=HX)


def field_test(pupil, projects, step=DESIGN, **fields):
    """From a page that is up to date, unless `seen` says otherwise. Gives the page's new state."""
    seen = pupil.player.team.filter(field_tests__isnull=False).count()
    asked = {"act": "test", "seen": seen, "guess": "better", "reason": "It joins two homes", **fields}
    return send(pupil, step, projects, projects, tested=json.dumps(projects), **asked).json()
