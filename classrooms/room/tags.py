"""Template tags that ask a game's listing, or a season's pacer."""

from django import template

from classrooms.room import pacer
from classrooms.room.catalogue import listing_of

register = template.Library()
register.filter("listing", listing_of)
register.filter("pacer", pacer.of)
