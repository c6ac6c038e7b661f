"""Template tags that only Home Range has."""

from django import template

from classrooms.common.text import Text
from classrooms.home_range.screens.toll import ATTACKED
from classrooms.home_range.screens.words import HABITATS
from games.home_range.landscape import Habitat

register = template.Library()


@register.simple_tag
def habitat_letters() -> list[tuple[Habitat, str]]:
    return [(habitat, habitat.letter) for habitat in Habitat]


@register.simple_tag
def habitat_names() -> list[tuple[Habitat, Text]]:
    return list(HABITATS.items())


@register.simple_tag
def attack_results() -> list[tuple[str, str]]:
    return [(result, drawing) for result, (drawing, _words) in ATTACKED.items()]
