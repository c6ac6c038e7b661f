"""Template tags for a rescue's field tests."""

from django import template
from django.utils.safestring import SafeString

from classrooms.common import numbers
from classrooms.home_range.rescue import field_tests, maps, words
from classrooms.home_range.rescue.field_tests import Tested
from classrooms.home_range.screens.words import tile_name

register = template.Library()


@register.simple_tag
def test_with_key(key: str) -> Tested | None:
    return field_tests.with_key(key)


@register.filter
def turtles(score: float) -> str:
    return numbers.decimal(score)


@register.filter
def signed_turtles(change: float) -> str:
    return numbers.signed(change, 1)


@register.filter
def plan(test: Tested) -> SafeString:
    return maps.of_proposal(test.proposal)


@register.filter
def scored_map(test: Tested) -> SafeString:
    return maps.of_proposal(test.proposal, test.score)


@register.filter
def map_of_changes(test: Tested) -> SafeString:
    return maps.of_proposal(test.proposal, test.score, test.to_beat)


@register.filter
def projects(test: Tested) -> str:
    return ", ".join(words.projects(test.proposal))


@register.filter
def homes(test: Tested) -> list[tuple[str, str, str, str]]:
    """Each one's square and habitat, the odds to beat and the test's. The best gain comes first."""
    before, odds, land = test.to_beat.odds, test.score.odds, test.proposal.land
    return [
        (at, tile_name(land, at), numbers.percent(before[at]), numbers.percent(odds[at]))
        for at in sorted(land.tiles, key=lambda at: before[at] - odds[at])
    ]
