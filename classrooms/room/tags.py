"""Template tags that ask a game's listing."""

from django import template

from classrooms.models import Season
from classrooms.room.catalogue import listing_of
from classrooms.text import Text

register = template.Library()


@register.filter
def game_title(season: Season) -> Text:
    return listing_of(season).title
