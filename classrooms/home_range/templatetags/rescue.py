"""Template tags for a rescue's field tests."""

import json
from collections.abc import Mapping
from itertools import takewhile
from urllib.parse import parse_qsl

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from classrooms.common import numbers
from classrooms.coursework.steps import Step
from classrooms.home_range.rescue import field_tests, maps, proof, words
from classrooms.home_range.rescue.briefs import DESIGN
from classrooms.home_range.rescue.compare import Compare, Showing
from classrooms.home_range.rescue.field_tests import Tested
from classrooms.home_range.review.tables import digest
from classrooms.live.stage import Stage
from classrooms.models import Player, Season
from classrooms.models.rescue import FieldTest
from games.home_range.rescue import Proposal

register = template.Library()
register.simple_tag(field_tests.with_key, name="test_with_key")
register.filter("signed", numbers.signed)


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
def scored_map(test: Tested) -> SafeString:
    return maps.of_proposal(test.proposal, test.score)


@register.filter
def map_of_changes(test: Tested) -> SafeString:
    return test.once("map", lambda: maps.of_proposal(test.proposal, test.score, test.to_beat))


@register.filter
def homes(test: Tested) -> list[tuple[str, str, str, str]]:
    """The best gain comes first."""
    before, score = test.to_beat, test.score
    best_first = sorted(test.proposal.land.tiles, key=lambda at: before.odds[at] - score.odds[at])
    return test.once("homes", lambda: maps.homes(test.proposal.land, best_first, before, score))


@register.filter
def as_rows(homes: list[tuple[str, str, str, str]]) -> SafeString:
    """A template's loop would take as long as the test took to score."""
    row = '<tr><th scope="row">{}</th><td>{}</td><td>{}</td><td>{}</td></tr>'
    return mark_safe("".join(row.format(at, escape(habitat), *odds) for at, habitat, *odds in homes))
