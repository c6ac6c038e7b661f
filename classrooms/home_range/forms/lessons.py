"""The season form, as far as a lesson's play step needs it. Each class gets its landscape when it is set."""

from typing import Any

from django import forms

from classrooms.coursework.play_form import PlayForm
from classrooms.home_range.forms.experiments import ExperimentForm, values_for
from classrooms.room.forms import PaceForm
from games.contract import Json
from games.home_range.fair_test import HALVES
from games.home_range.generations import GENERATIONS, USUAL
from games.home_range.settings import Settings

TIMERS = ("place_seconds", "call_seconds")


class LessonPlayForm(ExperimentForm, PaceForm, PlayForm):
    first = ("kind", "change", "generations", "mode", "calls", "lives")

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        del self.fields["auto_close"]
        self.fields["events"].widget = forms.CheckboxSelectMultiple(
            choices=self.fields["events"].widget.choices
        )

    @classmethod
    def values(cls, played: Json) -> Json:
        shown = values_for(Settings.from_json(played["settings"]), played["sequence"])
        return {"generations": USUAL, **shown, **{key: played[key] for key in TIMERS}}

    def played(self) -> Json:
        timers = {key: self.cleaned_data[key] for key in TIMERS}
        return {"settings": self.settings_json(), "sequence": self.sequence(), **timers}

    @classmethod
    def legs(cls, sequence: Json) -> int:
        return int(
            sequence.get("generations") or (HALVES if "change" in sequence else sequence.get("legs", 1))
        )

    @classmethod
    def sequence_for(cls, sequence: Json, plays: int) -> Json:
        """A plain season is played afresh in each."""
        if {"generations", "change"} & set(sequence):
            return sequence
        return {"legs": min(plays, GENERATIONS[-1])} if plays > 1 else {}
