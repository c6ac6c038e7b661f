"""Template tags that every page may use."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
@cache
def symbol(name: str, sprite: str = "icons") -> str:
    """The address of a drawing in a sprite, for `<use href>`."""
    return f"{static(f'art/{sprite}.svg')}#{name}"


@register.simple_tag
@cache
def icon(name: str, sprite: str = "icons") -> SafeString:
    """A drawing beside words that say the same."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}"/></svg>', symbol(name, sprite))
