"""What a team's designer is told, and what it sends. It gets no score that the team has not paid for."""

import json
from collections.abc import Mapping
from functools import partial

from django import forms
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.common.numbers import decimal, points
from classrooms.common.refusals import Malformed, Refused
from classrooms.common.sent import Number, read
from classrooms.coursework import writers
from classrooms.coursework.writers import holding_work
from classrooms.home_range.rescue import field_tests, words
from classrooms.home_range.rescue.briefs import brief_of, stored_proposal
from classrooms.home_range.rescue.field_tests import Tested, best_of
from classrooms.live.stage import Stage
from classrooms.models import Player
from classrooms.models.rescue import REASON_LENGTH, Draft
from games.contract import Json
from games.home_range.grid import Square
from games.home_range.rescue import BadProposal, Brief, Proposal, Score

PROJECTS_LENGTH = 1000
"""Of a proposal as a page sends it. Twelve projects take under 200 characters."""


def opened(stage: Stage, player: Player, allowed: int) -> dict[str, object]:
    """For `designer.html`."""
    brief = brief_of(stage)
    land = {
        "squares": brief.land.squares,
        "roadAfter": brief.land.road_after_column,
        "sites": brief.sites,
        "built": brief.land.culverts,
        **_figures(brief.unrescued, {}),
    }
    return {
        "land": json.dumps(land),
        "state": json.dumps(_state(stage, player, allowed, None)),
        "writer": writers.writer_of(player),
        "road": words.road(brief),
    }


def act(stage: Stage, player: Player, allowed: int, sent: Mapping[str, str]) -> Json:
    """Saves the draft, and may spend a test on it. A refusal comes with the state that explains it."""
    player, brief = writers.quoted_by(player, sent.get("writer")), brief_of(stage)
    seen, refusal = read(sent, seen=Number())["seen"], ""
    try:
        began, now = _proposal(brief, sent, "began"), _proposal(brief, sent, "draft")
        _save_draft(stage.keeper_of(player).pk, began, now)
        if sent["act"] == "test":
            within_budget = brief.read(_proposal(brief, sent, "tested").projects)
            field_tests.spend(player, within_budget, seen, allowed, *_guess(sent))
    except BadProposal as error:
        refusal = words.refusal(error)
    except Refused as error:
        if isinstance(error, Malformed):
            raise
        refusal = str(error)
    return {**_state(stage, player, allowed, seen), "refusal": refusal}


def _proposal(brief: Brief, sent: Mapping[str, str], name: str) -> Proposal:
    text = read(sent, **{name: forms.CharField(max_length=PROJECTS_LENGTH)})[name]
    try:
        projects = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Malformed(str(words.UNREADABLE)) from error
    return stored_proposal(brief, projects)


def _guess(sent: Mapping[str, str]) -> tuple[bool, str]:
    reason = " ".join(sent.get("reason", "").replace("\0", "").split())
    if sent.get("guess") not in ("better", "worse"):
        raise Refused(_("Say first whether you expect better or worse."))
    if not reason:
        raise Refused(_("Give a reason first. One line is enough."))
    if len(reason) > REASON_LENGTH:
        too_long = _("This has %(count)d characters, and there is room for %(most)d. Shorten it.")
        raise Refused(too_long % {"count": len(reason), "most": REASON_LENGTH})
    return sent["guess"] == "better", reason


def _state(stage: Stage, player: Player, allowed: int, seen: int | None) -> Json:
    """The tests themselves are sent only to a page that lacks one."""
    brief, tests = brief_of(stage), field_tests.tests_of(stage, player)
    left = max(allowed - len(tests), 0)
    state = {
        "draft": _draft_of(brief, stage.keeper_of(player).pk).projects,
        "budget": brief.budget,
        "spent": len(tests),
        "left": left,
        "leftInWords": ngettext("%(count)d field test left", "%(count)d field tests left", left)
        % {"count": left},
        "question": _question(brief, best_of(tests)),
        "isShared": len({one.browser for one in stage.team_of(player) if one.browser}) > 1,
    }
    if seen == len(tests):
        return state
    shown = {"tests": tests, "best": best_of(tests), "brief": brief, "season": stage.season, "left": left}
    return {
        **state,
        "tests": [one.once("figures", partial(_for_the_script, one)) for one in tests],
        "html": render_to_string("home_range/rescue/tests.html", shown),
    }


def _question(brief: Brief, best: Tested | None) -> str:
    if best is None:
        first = _("Will it do better or worse than doing nothing (%(score)s turtles)?")
        return first % {"score": decimal(brief.unrescued.total)}
    later = _("Will it do better or worse than your best so far (%(score)s turtles)?")
    return later % {"score": decimal(best.score.total)}


def _for_the_script(test: Tested) -> Json:
    return {"projects": test.stored.projects, **_figures(test.score, test.changes)}


def _figures(score: Score, gains: Mapping[Square, float]) -> Json:
    return {
        "odds": {at: points(odds) for at, odds in score.odds.items()},
        "ways": {at: "better" if gain > 0 else "worse" for at, gain in gains.items()},
    }


def _draft_of(brief: Brief, keeper: int) -> Proposal:
    stored = Draft.objects.filter(player=keeper).values_list("projects", flat=True).first()
    return stored_proposal(brief, stored or {})


def _save_draft(keeper: int, began: Proposal, now: Proposal) -> None:
    """A page sends it with the one that it began from, so two devices' changes both stay.

    A repeat changes nothing. Raises BadProposal if the team's changes together are over the budget.
    """
    if began == now:
        return
    with holding_work(keeper):
        stored = _draft_of(now.brief, keeper)
        culverts = (set(stored.culverts) - (set(began.culverts) - set(now.culverts))) | (
            set(now.culverts) - set(began.culverts)
        )
        was, planted = dict(began.plantings), dict(now.plantings)
        changed = {at: planted.get(at) for at in {*was, *planted} if was.get(at) != planted.get(at)}
        plantings = {at: letter for at, letter in (dict(stored.plantings) | changed).items() if letter}
        projects = {"culverts": [list(ends) for ends in culverts], "plantings": plantings}
        # A draft that a lowered budget has left too large must be able to shrink.
        shrinks = len(culverts) + len(plantings) <= stored.spent
        both = stored_proposal(now.brief, projects) if shrinks else now.brief.read(projects)
        Draft.objects.update_or_create(player_id=keeper, defaults={"projects": both.projects})
