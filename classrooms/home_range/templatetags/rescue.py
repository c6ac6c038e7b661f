"""Template tags for a rescue's field tests."""

import json
from collections.abc import Mapping
from html import escape
from itertools import takewhile
from urllib.parse import parse_qsl

from django import template
from django.utils.safestring import SafeString, mark_safe

from classrooms.common import numbers
from classrooms.coursework.steps import Step
from classrooms.home_range.rescue import field_tests, maps, proof, words
from classrooms.home_range.rescue.briefs import DESIGN
from classrooms.home_range.rescue.compare import Compare, Showing
from classrooms.home_range.rescue.comparison import Entry
from classrooms.home_range.rescue.field_tests import Tested
from classrooms.home_range.review.tables import digest
from classrooms.home_range.screens.words import tile_name
from classrooms.live.stage import Stage
from classrooms.models import Player, Season
from classrooms.models.rescue import FieldTest
from games.home_range.rescue import Proposal

register = template.Library()


@register.simple_tag
def test_with_key(key: str) -> Tested | None:
    return field_tests.with_key(key)


@register.simple_tag
def showing(stage: Stage, step: Step, viewer: Player | None, query: Mapping[str, str]) -> Showing:
    return Showing(stage, step, viewer, query)


@register.simple_tag
def proposals_on_show(season: Season) -> str:
    """For an address that changes whenever the front must fetch them again."""
    tests = FieldTest.objects.filter(player__season=season, player__removed=False).count()
    state = season.on_show, tests, season.self_paced and proof.is_played(season)
    return f"on_show={digest(state)}"


@register.simple_tag
def compare_before(season: Season, step: Step) -> str:
    """The id of the latest Compare step before this one, if there is one."""
    earlier = takewhile(lambda one: one["id"] != step.id, season.lesson["steps"])
    ids = [one["id"] for one in earlier if one["kind"] == Compare.name and not one.get("skipped")]
    return ids[-1] if ids else ""


@register.filter
def has_a_design(season: Season) -> bool:
    return any(one["kind"] == DESIGN for one in season.steps_taught)


@register.filter
def in_words(proposal: Proposal) -> str:
    return ", ".join(words.projects(proposal))


@register.filter
def as_act(query: str) -> str:
    """What a student's button asks for in its address, the teacher's posts."""
    return json.dumps({"act": "show", **dict(parse_qsl(query))})


@register.filter
def turtles(score: float) -> str:
    return numbers.decimal(score)


@register.filter
def signed_turtles(change: float) -> str:
    return numbers.signed(change, 1)


@register.filter
def scored_map(test: Tested) -> SafeString:
    return maps.of_proposal(test.proposal, test.score)


@register.filter
def map_of_changes(test: Tested) -> SafeString:
    return test.once("map", lambda: maps.of_proposal(test.proposal, test.score, test.to_beat))


@register.filter
def projects(test: Tested | Entry) -> str:
    return ", ".join(words.projects(test.proposal))


@register.filter
def homes(test: Tested) -> list[tuple[str, str, str, str]]:
    """Each one's square and habitat, the odds to beat and the test's. The best gain comes first."""
    before, odds, land = test.to_beat.odds, test.score.odds, test.proposal.land
    return test.once(
        "homes",
        lambda: [
            (at, tile_name(land, at), numbers.percent(before[at]), numbers.percent(odds[at]))
            for at in sorted(land.tiles, key=lambda at: before[at] - odds[at])
        ],
    )


@register.filter
def as_rows(homes: list[tuple[str, str, str, str]]) -> SafeString:
    """A template's loop would take as long as the test took to score."""
    row = '<tr><th scope="row">{}</th><td>{}</td><td>{}</td><td>{}</td></tr>'
    return mark_safe("".join(row.format(at, escape(habitat), *odds) for at, habitat, *odds in homes))
