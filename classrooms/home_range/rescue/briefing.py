"""Brief: the land before and after the road, with each tile's odds, and a first idea for mending it."""

from collections.abc import Iterator, Sequence

from django.template.loader import render_to_string
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from classrooms.common.numbers import whole
from classrooms.coursework.edits import SetUp
from classrooms.coursework.step_bases import ANSWERED, Presenting
from classrooms.coursework.steps import Step
from classrooms.home_range.rescue import lesson, maps, words
from classrooms.home_range.rescue.briefs import brief_of, without_a_landscape
from classrooms.live.stage import Stage
from classrooms.models import Player
from games.home_range.rescue import Brief


class Briefing(Presenting):
    name = "brief"
    label = pgettext_lazy("step", "Brief")
    about = _("A rescue: the land before and after the road.")
    begins_with = {"minutes": 5, "prompt": lesson.BRIEF}
    edits = (ANSWERED,)
    follows_play = False
    front_template = "home_range/rescue/fetching.html"
    evidence_template = shown_template = "home_range/rescue/brief_front.html"

    answered: bool = True

    def problems(self, set_up: SetUp, before: Sequence[Step]) -> Iterator[str]:
        return without_a_landscape(set_up)

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        return {"the_brief": drawn(stage)}


def drawn(stage: Stage) -> str:
    """Once for a whole class."""
    return stage.this_room(
        "the brief", lambda: render_to_string("home_range/rescue/brief.html", _facts(brief_of(stage)))
    )


def _facts(brief: Brief) -> dict[str, object]:
    land, before, now = brief.land, brief.before_the_road, brief.unrescued
    label = gettext("A map. Its figures are in the table that follows.")
    worst_first = sorted(land.tiles, key=lambda at: now.odds[at] - before.odds[at])
    return {
        "brief": brief,
        "turtles": len(land.tiles),
        "before": whole(before.total),
        "now": whole(now.total),
        "map_before": maps.of_odds(brief.land_before_the_road, before, label),
        "map_now": maps.of_odds(land, now, label, before),
        "road": words.road(brief),
        "rows": maps.homes(land, worst_first, before, now),
    }
