"""The single changes that the lab offers for a season."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.home_range.screens.event_words import EVENTS
from games.home_range.settings import RANGES, Event, Settings


class Change(NamedTuple):
    key: str
    heading: str
    label: str
    settings: Settings


def changes_to(settings: Settings) -> dict[str, Change]:
    groups = {_("Roads"): _roads, _("Predators"): _predators, _("Health"): _health, _("Events"): _events}
    return {
        key: Change(key, heading, label, changed)
        for heading, group in groups.items()
        for key, label, changed in group(settings)
        if changed != settings and not changed.conflicts()
    }


def _roads(now: Settings) -> Iterator[tuple[str, str, Settings]]:
    if not now.road:
        # Culverts would hide most of the harm that a road does.
        yield "road", _("Add a road without culverts"), replace(now, road=True, culverts=0)
        yield "road-culverts", _("Add a road with four culverts"), replace(now, road=True, culverts=4)
        return
    events = tuple(event for event in now.events if event is not Event.UNDERPASS)
    yield "no-road", _("Take the road away"), replace(now, road=False, events=events)
    yield "culverts-0", _("Close the culverts"), replace(now, culverts=0)
    for count in RANGES["culverts"][1:]:
        label = ngettext("Have %(count)d culvert", "Have %(count)d culverts", count) % {"count": count}
        yield f"culverts-{count}", label, replace(now, culverts=count)
    for chance in (25, 75):
        label = _("Make %(chance)d in 100 crossings succeed") % {"chance": chance}
        yield f"crossing-{chance}", label, replace(now, crossing_chance=chance)


def _predators(now: Settings) -> Iterator[tuple[str, str, Settings]]:
    yield "fox", _("Add a fox"), replace(now, foxes=min(now.foxes + 1, RANGES["foxes"][-1]))
    yield "badger", _("Add a badger"), replace(now, badgers=min(now.badgers + 1, RANGES["badgers"][-1]))
    yield "no-foxes", _("Take the foxes away"), replace(now, foxes=0)
    yield "no-badgers", _("Take the badgers away"), replace(now, badgers=0)
    if now.foxes or now.badgers:
        yield "deadly", _("Make an attack end the season"), replace(now, deadly_attacks=True)
        yield "not-deadly", _("Make an attack cost one life"), replace(now, deadly_attacks=False)


def _health(now: Settings) -> Iterator[tuple[str, str, Settings]]:
    yield "parasites", _("Add parasites"), replace(now, parasites=True)
    yield "no-parasites", _("Take parasites away"), replace(now, parasites=False)
    yield "disease", _("Add disease"), replace(now, disease=True)
    yield "no-disease", _("Take disease away"), replace(now, disease=False)
    yield "more-lives", _("Give one more life"), replace(now, lives=min(now.lives + 1, RANGES["lives"][-1]))
    yield "fewer-lives", _("Give one life fewer"), replace(now, lives=max(now.lives - 1, RANGES["lives"][0]))


def _events(now: Settings) -> Iterator[tuple[str, str, Settings]]:
    for event in Event:
        is_on = event in now.events
        label = _("Leave out: %(event)s") if is_on else _("Add: %(event)s")
        events = tuple(other for other in Event if (other in now.events) != (other is event))
        key = f"no-{event}" if is_on else event.value
        yield key, label % {"event": EVENTS[event].title}, replace(now, events=events)
