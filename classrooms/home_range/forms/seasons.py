"""A teacher's season: its settings, its pace, and the classes that play it."""

from math import ceil
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.common.fields import NameField
from classrooms.coursework.setting import AssignmentForm
from classrooms.home_range.forms.experiments import (
    FAIR_TEST,
    NO_EXPERIMENT,
    OVER_GENERATIONS,
    ExperimentForm,
    placing,
    values_for,
)
from classrooms.home_range.forms.settings import PresetWords, SeedField, new_seed
from classrooms.live.rounds import READING_SECONDS
from classrooms.models import Season, Teacher
from classrooms.models.presets import Preset
from classrooms.room.forms import PACE_FIELDS, HomeworkForm, PaceForm
from games.contract import Json
from games.home_range.fair_test import HALVES
from games.home_range.generations import USUAL
from games.home_range.presets import NATURAL_SELECTION, PRESETS, ROAD_TEST
from games.home_range.settings import Settings

GENTLE_SECONDS = {"settle": 90, "build": 360, "call": 30}
EXPERIMENTS: dict[str, tuple[PresetWords, tuple[Settings, Json]]] = {
    "road_test": (
        PresetWords(_("The road test"), _("Half the class gets a road. Then the groups swap."), "culvert"),
        (ROAD_TEST[0], {"change": ROAD_TEST[1]}),
    ),
    "generations": (
        PresetWords(_("Generations"), _("Two populations drift apart. One is hunted."), "hatchling"),
        (NATURAL_SELECTION[0], {"generations": USUAL, "change": NATURAL_SELECTION[1]}),
    ),
}


class SeasonForm(AssignmentForm, ExperimentForm, PaceForm, HomeworkForm):
    title = NameField(label=_("Title (optional)"), required=False)
    seed = SeedField(label=_("Landscape word"), help_text=_("The same word gives the same landscape."))
    pace = forms.ChoiceField(label=_("Pace"), choices=Season.Pace, widget=forms.RadioSelect)
    keep_deck = forms.BooleanField(
        label=_("Keep the same deck too (students may remember it)"), required=False
    )

    def details(self) -> dict[str, Any]:
        """The season's own fields."""
        data = self.cleaned_data
        homework = ("closes_at", "more_tries") if data["pace"] == Season.Pace.OWN else ()
        own = {key: data[key] for key in ("title", "pace", *PACE_FIELDS, *homework)}
        return {**own, "sequence": self.sequence()}

    def preset_values(self, settings: Settings) -> Json:
        return {**gentle(settings), **NO_EXPERIMENT}

    def presets(self) -> list[dict[str, Any]]:
        more = [
            {"key": key, "words": words, "values": experiment(key)} for key, (words, _) in EXPERIMENTS.items()
        ]
        return [*super().presets(), *more]


class PresetForm(ExperimentForm, PaceForm):
    """The part of a season form that is worth using again."""

    preset_name = NameField(label=_("Name of the preset"))
    seed = SeedField(label=_("Landscape word"))
    keep_landscape = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if self.placed_culverts() and not data.get("keep_landscape"):
            self.add_error(None, gettext("The culverts that you placed need their landscape. Keep that too."))
        return data

    def values(self) -> Json:
        kept = (*PACE_FIELDS, "seed") if self.cleaned_data["keep_landscape"] else PACE_FIELDS
        settings, sequence = self.settings_json(), self.sequence()
        if sequence:
            settings = values_for(Settings.from_json(settings), sequence)
            settings |= placing(self.placed_culverts(), self.cleaned_data["seed"])
        return {**settings, **{key: self.cleaned_data[key] for key in kept}}


def own_presets(teacher: Teacher) -> list[Preset]:
    """A preset that is older than a setting has that setting's default."""
    found = list(teacher.presets.all())
    for preset in found:
        preset.values = {**Settings().to_json(), **NO_EXPERIMENT, **preset.values}
        if not preset.values.get("placed"):
            # Choosing it must not drop the form's own placing unasked.
            preset.values.pop("placed", None)
    return found


def experiment(key: str) -> Json:
    settings, sequence = EXPERIMENTS[key][1]
    values = {**gentle(settings), **values_for(settings, sequence)}
    return {**values, "place_seconds": 60, "call_seconds": 20}


def gentle(settings: Settings) -> Json:
    timers = {"place_seconds": GENTLE_SECONDS[settings.mode], "call_seconds": GENTLE_SECONDS["call"]}
    return {**settings.to_json(), **timers}


def first_values(preset: str = "") -> Json:
    return {
        **NO_EXPERIMENT,
        "generations": USUAL,
        **(
            experiment(preset)
            if preset in EXPERIMENTS
            else gentle(PRESETS.get(preset, PRESETS["first_lesson"]))
        ),
        "seed": new_seed(),
        "pace": Season.Pace.LIVE,
        "auto_close": True,
    }


def values_of(season: Season) -> Json:
    own = {key: getattr(season, key) for key in ("title", "seed", "pace", "more_tries", *PACE_FIELDS)}
    settings = values_for(Settings.from_json(season.settings), season.sequence)
    placed = placing(season.sequence.get("culverts", []), season.seed)
    return {"generations": USUAL, **settings, **own, **placed, "classes": [season.classroom_id]}


def minutes(values: Json) -> int | None:
    """The longest that the timers let a season take, if both are set."""
    if not all(values.get(key) for key in ("place_seconds", "call_seconds", "calls")):
        return None
    reading = len(values.get("events", [])) * READING_SECONDS
    legs = {FAIR_TEST: HALVES, OVER_GENERATIONS: values.get("generations") or USUAL}.get(
        values.get("kind", ""), 1
    )
    longest: int = ceil(
        legs * (values["place_seconds"] + values["calls"] * values["call_seconds"] + reading) / 60
    )
    return longest
