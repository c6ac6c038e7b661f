"""The proposal that a class plays. It is built into the changed worlds, and only until someone has played."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.home_range.rescue import comparison
from classrooms.home_range.rescue.briefs import brief_of, stored_proposal
from classrooms.home_range.sequences import kinds
from classrooms.live import log
from classrooms.live.reading import stage_of
from classrooms.live.stage import Stage
from classrooms.live.writing import Writing, writing
from classrooms.models import Season, Seat
from games.contract import Phase
from games.home_range.game import dump_plan, load_plan
from games.home_range.rescue import Brief, Proposal, projects_between
from games.home_range.worlds import CHANGED, CONTROL

COMPUTER, CULVERTS, ON_PAPER = "computer", "culverts", "paper"
"""Whose proposal it is, unless it is a team's."""
KEY = "the rescue"
"""In `Season.on_show`. No step has it for an id."""


class Choice(NamedTuple):
    proposal: Proposal
    whose: str
    """A team is known by its entry's id."""


def built(stage: Stage) -> Proposal:
    """As the worlds hold it. It has no project until one is chosen."""

    def read() -> Proposal:
        control, changed = (load_plan(one.plan) for one in stage.worlds.values() if one.leg == 1)
        return stored_proposal(brief_of(stage), projects_between(control, changed))

    return stage.this_room("rescue built", read)


def is_played(season: Season) -> bool:
    """In class from the start, and alone from anyone's first choice."""
    if season.matches.filter(solo=False, world__label=CHANGED).exclude(phase=Phase.LOBBY).exists():
        return True
    alone = Seat.objects.filter(match__season=season, match__solo=True).values_list("number", flat=True)
    return not log.seats_that_chose(season.pk).isdisjoint(alone)


def culverts_alone(brief: Brief) -> Proposal:
    return brief.proposal(brief.sites[: brief.budget])


def usual(stage: Stage) -> Choice:
    """The class's highest score. If no team has helped the land yet, what a town would try first."""
    if good := comparison.of_our_class(stage).good:
        return Choice(good[0].proposal, str(good[0].id))
    return Choice(culverts_alone(brief_of(stage)), CULVERTS)


def choose(season_id: int, choice: Choice) -> None:
    """The teacher's."""
    with writing(season_id) as write:
        stage = stage_of(season_id, write.stamp)
        if not kinds.is_rescue(write.season) or choice.proposal.brief != brief_of(stage):
            raise Refused(_("This lesson has changed. Reload the page."))
        if is_played(write.season):
            raise Refused(_("Play has begun, so the proposal can't change."))
        _build(write, stage, choice, by_teacher=True)


def unless_chosen(write: Writing, is_in_view: bool) -> None:
    """The usual one follows the class's tests, but not while a student who plays alone looks at it."""
    stage = stage_of(write.season_id, write.stamp)
    if not kinds.is_rescue(write.season):
        return
    stays = is_in_view or write.season.on_show.get(KEY, {}).get("by_teacher")
    if not ((stays and built(stage).spent) or is_played(write.season)):
        _build(write, stage, usual(stage), by_teacher=False)


def _build(write: Writing, stage: Stage, choice: Choice, by_teacher: bool) -> None:
    season = write.season
    season.on_show[KEY] = {"whose": choice.whose, "by_teacher": by_teacher}
    if built(stage) == choice.proposal:
        return
    for control in season.worlds.filter(label=CONTROL):
        rescued = choice.proposal.carried_out(load_plan(control.plan))
        season.worlds.filter(leg=control.leg, label=CHANGED).update(plan=dump_plan(rescued))
    # At their own pace, students have had a seat in it since they joined.
    for match in season.matches.filter(world__label=CHANGED):
        write.ledger(match.pk).replan()
