"""One description for each setting. The form, the rule pages, paper, titles and Compare follow from it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.common.text import Text
from games.home_range.settings import Event, Settings


@dataclass(frozen=True)
class Rule:
    """A section of the rules, with its text in `templates/home_range/rules/`."""

    name: str
    icon: str
    heading: Text
    holds_with: tuple[str, ...]
    """Any of these, among the settings and the keys of `home_range.teaching.rules.in_force`."""

    @property
    def template(self) -> str:
        return f"home_range/rules/{self.name}.html"


@dataclass(frozen=True)
class SettingWords:
    group: Text
    label: Text
    hint: Text = ""
    options: Mapping[str, Text] = field(default_factory=dict)
    matters: Callable[[Settings], object] = lambda settings: True
    """It is no difference between two seasons in which it does nothing."""
    names: tuple[Text, Text] | None = None
    """For a season in which this switch has been turned on, or off."""
    rule: Rule | None = None

    def value(self, value: Any) -> object:
        if isinstance(value, bool):
            return on_or_off(value)
        return f"“{self.options[value]}”" if value in self.options else value


def _has_a_road(settings: Settings) -> bool:
    return settings.road or Event.NEW_ROAD in settings.events


_SEASON, _ROAD = _("The season"), _("The road (Settle only)")
_HEALTH, _PREDATORS = _("Health"), _("Predators (Settle only)")

SETTINGS = {
    "mode": SettingWords(
        _SEASON, _("Mode"), options={"settle": _("Settle in one landscape"), "build": _("Build a home range")}
    ),
    "calls": SettingWords(_SEASON, _("Calls"), _("A multiple of 4, up to 40.")),
    "lives": SettingWords(_SEASON, _("Lives")),
    "road": SettingWords(
        _ROAD,
        _("A north–south road"),
        names=(_("With a road"), _("Without the road")),
        rule=Rule("road", "car", _("Roads"), ("roads",)),
    ),
    "culverts": SettingWords(_ROAD, _("Culverts under it"), matters=lambda settings: settings.road),
    "crossing_chance": SettingWords(_ROAD, _("Chance to get across, in 100"), matters=_has_a_road),
    "crossing_from": SettingWords(
        _ROAD,
        _("A crossing starts"),
        options={"anywhere": _("Anywhere"), "roadside": _("At the roadside")},
        matters=_has_a_road,
    ),
    "parasites": SettingWords(
        _HEALTH,
        _("Parasites on new tiles"),
        names=(_("With parasites"), _("Without parasites")),
        rule=Rule("parasites", "parasite", _("Parasites"), ("parasites",)),
    ),
    "parasite_faces": SettingWords(
        _HEALTH, _("Highest roll that gives one"), matters=lambda settings: settings.parasites
    ),
    "parasite_limit": SettingWords(
        _HEALTH, _("Parasites that kill"), matters=lambda settings: settings.parasites
    ),
    "disease": SettingWords(
        _HEALTH,
        _("Disease from new mates"),
        names=(_("With disease"), _("Without disease")),
        rule=Rule("sickness", "sick", _("Sickness"), ("sickness",)),
    ),
    "disease_faces": SettingWords(
        _HEALTH, _("Highest roll that makes sick"), matters=lambda settings: settings.disease
    ),
    "badgers": SettingWords(
        _PREDATORS, _("Badgers"), rule=Rule("predators", "fox", _("Predators"), ("badgers", "foxes"))
    ),
    "foxes": SettingWords(_PREDATORS, _("Foxes")),
    "temperament": SettingWords(
        _PREDATORS,
        _("Personality"),
        options={"dealt": _("Dealt by chance"), "chosen": _("Chosen by the player")},
    ),
    "deadly_attacks": SettingWords(
        _PREDATORS,
        _("An attack ends the season"),
        matters=lambda settings: settings.badgers or settings.foxes,
    ),
    "dashes": SettingWords(
        _SEASON,
        _("Bolder turtles can dash"),
        _("When trapped, they may go two tiles: twice if bold, once if aggressive."),
        names=(_("With dashes"), _("Without dashes")),
        rule=Rule("dashes", "tracks", _("Dashes"), ("dashes",)),
    ),
    "searching": SettingWords(
        _SEASON,
        _("A trapped turtle can search"),
        _("It still loses a life, but may move on to any tile beside it."),
        matters=lambda settings: settings.lives > 1,
        names=(_("With searching"), _("Without searching")),
        rule=Rule("searching", "tracks", _("Searching"), ("searching",)),
    ),
    # Its toggles have a card of their own, from `event_words`.
    "events": SettingWords("", _("Events"), rule=Rule("events", "warning", _("Events"), ("has_events",))),
}
RULES = [words.rule for words in SETTINGS.values() if words.rule]


def on_or_off(on: bool) -> str:
    return gettext("on") if on else gettext("off")


def without_idle(settings: Settings) -> Settings:
    """Each setting that does nothing gets one and the same value."""
    idle = Settings(culverts=0)
    return replace(
        settings,
        **{key: getattr(idle, key) for key, words in SETTINGS.items() if not words.matters(settings)},
    )


class InPlay(NamedTuple):
    """What a season's screens and tables show, because it can make a difference there."""

    temperament: bool
    health: bool
    parasites: bool
    crossings: bool
    attacks: bool


def in_play(settings: Settings, events: Collection[Event]) -> InPlay:
    """A student's screen passes only the events that have come, so that it gives none away."""
    hunted = bool(settings.badgers or settings.foxes)
    return InPlay(
        temperament=hunted or settings.dashes or settings.temperament == "chosen",
        health=hunted or settings.disease or Event.OUTBREAK in events,
        parasites=settings.parasites,
        crossings=settings.road or Event.NEW_ROAD in events,
        attacks=hunted,
    )
