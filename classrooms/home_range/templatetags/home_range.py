"""Template tags that only Home Range has."""

from django import template

from classrooms.screens.home_range.toll import ATTACKED
from classrooms.screens.home_range.words import HABITATS
from classrooms.text import Text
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
