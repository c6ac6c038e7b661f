"""Finding controls in the site's own HTML. Patterns suffice for it, at a fraction of a parser's cost."""

import json
import re
from functools import lru_cache
from html import unescape

from bench.classroom.browser import Request
from bench.classroom.sockets import Message

Attributes = dict[str, str]
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:="([^"]*)"|='([^']*)')?""")


def _attributes(text: str) -> Attributes:
    return {name: unescape(double or single) for name, double, single in _ATTRIBUTE.findall(text)}


def elements(html: str, tag: str, containing: str = "") -> list[Attributes]:
    return [_attributes(text) for text in re.findall(rf"<{tag}\s([^>]*)>", html) if containing in text]


@lru_cache(maxsize=4096)
def buttons(fragment: str) -> list[Attributes]:
    """Classmates are often sent the same fragment, so the list is shared: never alter it."""
    return elements(fragment, "button")


def press(button: Attributes) -> Request:
    """What htmx sends for it."""
    return Request(button["hx-post"], json.loads(button.get("hx-vals", "{}")))


def filled_in(html: str, **typed: str | int) -> tuple[str, dict[str, str | int]]:
    """The address and the fields of the form that has inputs of these names."""
    for opening, content in re.findall(r"<form\s([^>]*)>(.*?)</form>", html, re.DOTALL):
        inputs = {found["name"]: found for found in elements(content, "input") if "name" in found}
        if typed.keys() <= inputs.keys():
            form = _attributes(opening)
            given = {
                name: found.get("value", "on" if "checked" in found else "")
                for name, found in inputs.items()
                if found.get("type") != "checkbox" or "checked" in found
            }
            return form.get("hx-post") or form["action"], {**given, **typed}
    raise LookupError(f"no form asks for {', '.join(typed)} in: {_words(html)}")


def live_page(html: str) -> tuple[Attributes, Message]:
    """A live page's wiring and its first picture."""
    wiring = elements(html, "div", 'id="wiring"')
    picture = re.search(r'<script id="picture"[^>]*>(.*?)</script>', html, re.DOTALL)
    if not (wiring and picture):
        raise LookupError(f"not a live page: {_words(html)}")
    return wiring[0], json.loads(picture[1])


def _words(html: str) -> str:
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())[:300]
