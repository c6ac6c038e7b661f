"""A season's brief: its stored landscape with the road, and its lesson's budget."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext_lazy

from classrooms.common.refusals import Refused
from classrooms.coursework.edits import SetUp
from classrooms.live.stage import Stage
from games.contract import Json
from games.home_range.generator import Terrain
from games.home_range.presets import RESCUE
from games.home_range.rescue import BUDGET, BUDGETS, Brief, Proposal
from games.home_range.settings import Settings

DESIGN = "design"
"""The kind of step that sets the budget."""
_NO_LANDSCAPE = gettext_lazy("A rescue needs a landscape, so its game must be in Settle mode.")


def brief_of(stage: Stage) -> Brief:
    return stage.this_room("brief", lambda: _brief(stage))


def stored_proposal(brief: Brief, projects: Json) -> Proposal:
    """It stands, though the teacher may have lowered the budget since."""
    return replace(replace(brief, budget=BUDGETS[-1]).read(projects), brief=brief)


def without_a_landscape(set_up: SetUp) -> Iterator[str]:
    if set_up.settings.get("mode") == "build":
        yield str(_NO_LANDSCAPE)


def _brief(stage: Stage) -> Brief:
    world = min(stage.worlds.values(), key=lambda one: (one.leg, one.pk))
    if not world.plan.get("terrain"):
        raise Refused(str(_NO_LANDSCAPE))
    designs = (one for one in stage.season.steps_taught if one["kind"] == DESIGN)
    budget = next((one.get("budget", BUDGET) for one in designs), BUDGET)
    return Brief.on(Terrain.from_json(world.plan["terrain"]), scored_by(world.settings), budget)


def scored_by(stored: Json) -> Settings:
    """Those of the season's settings that exact odds allow for. One without a road gets the usual one."""
    settings = Settings.from_json(stored)
    of_the_road = ("culverts", "crossing_from", "crossing_chance") if settings.road else ()
    return replace(
        RESCUE, **{key: getattr(settings, key) for key in ("calls", "lives", "searching", *of_the_road)}
    )
