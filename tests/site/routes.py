"""The site's routes, found by asking it, each with its line in rules.txt."""

import re
from dataclasses import dataclass
from pathlib import Path

from django.urls import URLResolver, get_resolver, reverse

from turtlesite.routing import _sockets

RUNNERS = {"teacher", "substitute"}
ACCOUNTS = {"teacher", "another teacher", "administrator"}
EVERYONE = {
    "stranger",
    "student",
    "another class's student",
    "another season's substitute",
    *RUNNERS,
    *ACCOUNTS,
}
LET_IN = {
    "anyone": EVERYONE,
    "link": EVERYONE,
    "nobody": set(),
    "player": {"student"},
    "runner": RUNNERS,
    "viewer": {"student", *RUNNERS},
    "teacher": {"teacher"},
    "account": ACCOUNTS,
    "administrator": {"administrator"},
}


def _rules():
    lines = [line.split() for line in Path(__file__).with_name("rules.txt").read_text().splitlines()]
    stated = [line for line in lines if line and not line[0].startswith("#")]
    assert len({line[0] for line in stated}) == len(stated), "a route has two rules"
    return {name: (rule, dict(part.split("=") for part in parts)) for name, rule, *parts in stated}


RULES = _rules()


@dataclass(frozen=True)
class Route:
    name: str
    parts: tuple[str, ...]

    @property
    def rule(self):
        return RULES[self.name][0]

    @property
    def let_in(self):
        return LET_IN[self.rule]

    @property
    def fillers(self):
        stated = {"code": "season", **RULES[self.name][1]}
        return {part: stated[part] for part in self.parts}

    def path(self, things, **instead):
        filled = {
            part: filler.strip('"') if filler.startswith('"') else things[filler]
            for part, filler in self.fillers.items()
        }
        return reverse(self.name, kwargs={**filled, **instead})


def all_routes(resolver=None, parts=()):
    for entry in (resolver or get_resolver()).url_patterns:
        inner = (*parts, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            yield from all_routes(entry, inner)
        else:
            yield Route(entry.name or str(entry.pattern), inner)


def ruled_routes():
    return [route for route in all_routes() if route.name in RULES]


def socket_names():
    patterns = [str(route.pattern).strip("^$") for route in _sockets(hub=None).routes]
    return [re.sub(r"\(\?P<code>.*?\)", "CODE", pattern) or "ws/anything-else/" for pattern in patterns]
