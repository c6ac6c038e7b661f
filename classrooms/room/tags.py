"""Template tags that ask a game's listing."""

from django import template

from classrooms.common.text import Text
from classrooms.models import Season
from classrooms.room.catalogue import listing_of

register = template.Library()


@register.filter
def game_title(season: Season) -> Text:
    return listing_of(season).title
