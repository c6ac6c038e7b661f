"""Template tags that every page may use."""

import json
import re
from collections.abc import Mapping
from functools import cache, lru_cache

from django import template
from django.template.base import NodeList, Parser, Token
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from classrooms.common import numbers, trouble
from classrooms.common.regions import without_region

register = template.Library()
register.filter(without_region)
register.filter("decimal", numbers.decimal)
# Django's own works each address out anew, which takes longer than the rest of a page's head.
register.simple_tag(lru_cache(1024)(static))


@register.tag
def unchanging(parser: Parser, token: Token) -> template.Node:
    """Its body is drawn once for each language. It sees no variable, so it can hold nothing of anybody's."""
    body = parser.parse(["endunchanging"])
    parser.delete_first_token()
    return _Unchanging(body)


class _Unchanging(template.Node):
    def __init__(self, nodelist: NodeList) -> None:
        self.nodelist = nodelist
        self._drawn: dict[str | None, str] = {}

    def render(self, context: template.Context) -> str:
        if (language := get_language()) not in self._drawn:
            self._drawn[language] = self.nodelist.render(context.new())
        return self._drawn[language]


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


@register.simple_tag
def qr_code(url: str) -> SafeString:
    import segno

    drawn: str = segno.make_qr(url, error="m").svg_inline(
        omitsize=True, border=2, svgclass="qr", light="#fff"
    )
    return mark_safe(drawn.replace("<svg", '<svg aria-hidden="true"', 1))


@register.filter
def item(mapping: Mapping[str, object], key: str) -> object:
    return mapping.get(key)


@register.filter
def as_name(name: str) -> SafeString:
    """For a name inside a sentence, which a browser's translation must leave alone."""
    return format_html("<bdi translate=no>{}</bdi>", name)


@register.filter
def as_lead(label: str) -> str:
    """For a label that a text follows on the same line."""
    return label if label.endswith(("…", "?")) else f"{label}."


@register.filter
def without_doi(source: str) -> str:
    """A source as students see it. The teacher's guide has it whole."""
    return ", ".join(part for part in source.split(", ") if not part.startswith("doi:"))


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value)


@register.simple_tag
def die(roll: int) -> SafeString:
    return format_html(
        '<svg class="icon die" role="img" aria-label="{}"><use href="{}"/></svg>', roll, symbol(f"die-{roll}")
    )


@register.filter
def without_icons(html: str) -> SafeString:
    """For a file that is opened away from the site, where its sprites can't be reached."""
    return mark_safe(re.sub(r'<svg class="icon".*?</svg>', "", html))


@register.simple_tag
def storage_warning() -> str:
    text = trouble.warning()
    return text and format_html('<p class="note error" role="alert">{}</p>', text)
