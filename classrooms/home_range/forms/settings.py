"""The settings of Home Range, for a teacher's season and for practice alike."""

import secrets
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.common.fields import NameField, WholeNumber
from classrooms.common.grouping import by_key
from classrooms.common.text import Text
from classrooms.home_range.screens.event_words import EVENTS, EventWords
from classrooms.home_range.screens.setting_words import SETTINGS
from classrooms.models.seasons import SEED_LENGTH
from games.contract import BadSettings, Json
from games.home_range.presets import PRESETS
from games.home_range.settings import KEYS, OPTIONS, RANGES, Event, Settings

PLACES = ("meadow", "prairie", "creek", "thicket", "bluff", "hollow", "glade", "ridge")


@dataclass(frozen=True)
class PresetWords:
    title: Text
    about: Text
    icon: str


PRESET_WORDS = {
    "first_lesson": PresetWords(
        _("First lesson"), _("Find a home with all four habitats in reach."), "turtle"
    ),
    "roads": PresetWords(_("Roads"), _("A road splits the best land, until an underpass comes."), "car"),
    "predators": PresetWords(_("Predators"), _("Badgers and foxes hunt the boldest turtles."), "fox"),
    "wild_year": PresetWords(
        _("A wild year"), _("Fire, drought and rain, with parasites and disease."), "parasite"
    ),
    "build": PresetWords(
        _("Build a range"), _("Everyone lays their own 20 tiles, then lives on them."), "refuge"
    ),
}


def new_seed() -> str:
    return f"{secrets.choice(PLACES)}-{secrets.randbelow(9000) + 1000}"


def field_for(key: str) -> forms.Field:
    words = SETTINGS[key]
    told: dict[str, Any] = {"label": words.label, "help_text": words.hint}
    if key in RANGES:
        allowed = RANGES[key]
        step = allowed.step if allowed.step > 1 else None
        return WholeNumber(**told, min_value=allowed[0], max_value=allowed[-1], step_size=step)
    if key in OPTIONS:
        return forms.ChoiceField(**told, choices=[(option, words.options[option]) for option in OPTIONS[key]])
    if key == "events":
        events = [(event.value, EVENTS[event].title) for event in Event]
        return forms.MultipleChoiceField(**told, choices=events, required=False)
    return forms.BooleanField(**told, required=False)


class SeedField(NameField):
    """Any word, in lower case so that it can be passed on by mouth. Left empty, one is made up."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=SEED_LENGTH, required=False, **options)

    def to_python(self, value: Any) -> str:
        return super().to_python(value).lower() or new_seed()


if TYPE_CHECKING:
    _EverySetting = forms.Form
else:
    _EverySetting = type("_EverySetting", (forms.Form,), {key: field_for(key) for key in KEYS})


class SettingsForm(_EverySetting):
    def clean(self) -> dict[str, Any]:
        if settings := self.readable_settings():
            for conflict in settings.conflicts():
                self.add_error(None, self._explain(conflict))
        return self.cleaned_data

    def readable_settings(self) -> Settings | None:
        """They may still be in conflict."""
        if not all(key in self.cleaned_data for key in KEYS):
            return None
        values = {key: self.cleaned_data[key] for key in KEYS}
        return Settings(**{**values, "events": tuple(event for event in Event if event in values["events"])})

    def settings_json(self) -> Json:
        return Settings.from_json({key: self.cleaned_data[key] for key in KEYS}).to_json()

    def groups(self) -> dict[Text, list[forms.BoundField]]:
        return by_key((words.group, self[key]) for key, words in SETTINGS.items() if words.group)

    def toggles(self) -> list[tuple[Event, EventWords, bool]]:
        on = self["events"].value() or []
        return [(event, EVENTS[event], event in on) for event in Event]

    def preset_values(self, settings: Settings) -> Json:
        return settings.to_json()

    def presets(self) -> list[dict[str, Any]]:
        return [
            {"key": key, "words": PRESET_WORDS[key], "values": self.preset_values(settings)}
            for key, settings in PRESETS.items()
        ]

    def _explain(self, conflict: BadSettings) -> str:
        key = str(conflict.details["key"])
        if conflict.reason == "needs_road":
            return gettext(
                "The Underpass event needs the north–south road. Turn the road on, or Underpass off."
            )
        name = self.fields[key].label if key in self.fields else EVENTS[Event(key)].title
        return gettext("“%(name)s” works only in Settle mode. Turn it off, or choose Settle.") % {
            "name": name
        }


class PracticeForm(SettingsForm):
    seed = SeedField(
        label=_("Season code: any word"),
        help_text=_("The same word and settings give anyone the same season."),
    )
