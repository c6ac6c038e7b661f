"""The settings of Home Range, for a teacher's season and for practice alike."""

import secrets
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.forms.fields import NameField, WholeNumber
from classrooms.models.seasons import SEED_LENGTH
from classrooms.screens.home_range.event_words import EVENTS, EventWords
from classrooms.text import Text
from games.contract import BadSettings, Json
from games.home_range.presets import PRESETS
from games.home_range.settings import KEYS, RANGES, Event, Settings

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


def _number(key: str, label: Text, help_text: Text = "") -> forms.IntegerField:
    allowed = RANGES[key]
    step = allowed.step if allowed.step > 1 else None
    return WholeNumber(
        label=label, help_text=help_text, min_value=allowed[0], max_value=allowed[-1], step_size=step
    )


class SeedField(NameField):
    """Any word, in lower case so that it can be passed on by mouth. Left empty, one is made up."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=SEED_LENGTH, required=False, **options)

    def to_python(self, value: Any) -> str:
        return super().to_python(value).lower() or new_seed()


class SettingsForm(forms.Form):
    mode = forms.ChoiceField(
        label=_("Mode"),
        choices=[
            ("settle", _("Settle in one landscape")),
            ("build", _("Build a home range")),
        ],
    )
    calls = _number("calls", _("Calls"), _("A multiple of 4, up to 40."))
    lives = _number("lives", _("Lives"))
    road = forms.BooleanField(label=_("A north–south road"), required=False)
    culverts = _number("culverts", _("Culverts under it"))
    crossing_chance = _number("crossing_chance", _("Chance to get across, in 100"))
    crossing_from = forms.ChoiceField(
        label=_("A crossing starts"),
        choices=[("anywhere", _("Anywhere")), ("roadside", _("At the roadside"))],
    )
    parasites = forms.BooleanField(label=_("Parasites on new tiles"), required=False)
    parasite_faces = _number("parasite_faces", _("Highest roll that gives one"))
    parasite_limit = _number("parasite_limit", _("Parasites that kill"))
    disease = forms.BooleanField(label=_("Disease from new mates"), required=False)
    disease_faces = _number("disease_faces", _("Highest roll that makes sick"))
    badgers = _number("badgers", _("Badgers"))
    foxes = _number("foxes", _("Foxes"))
    deadly_attacks = forms.BooleanField(label=_("An attack ends the season"), required=False)
    temperament = forms.ChoiceField(
        label=_("Temperament"),
        choices=[("dealt", _("Dealt by chance")), ("chosen", _("Chosen by the player"))],
    )
    events = forms.MultipleChoiceField(
        label=_("Events"), choices=[(event.value, EVENTS[event].title) for event in Event], required=False
    )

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
