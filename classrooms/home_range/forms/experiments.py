"""The part of a season form that makes it a fair test or a run of generations.

The other fields describe the world that has the thing in it. The control is that world without it.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.common.fields import WholeNumber
from classrooms.home_range.forms.settings import PresetWords, SeedField, SettingsForm
from classrooms.home_range.review.lab.bots import LARGEST_CLASS
from classrooms.home_range.review.lab.recipes import CLASS_SIZE, Rehearsals
from classrooms.home_range.screens.event_words import EVENTS
from classrooms.models import Classroom, Teacher
from classrooms.models.seasons import SEED_LENGTH
from classrooms.roster import students
from games.contract import Json
from games.home_range import generator, worlds
from games.home_range.generations import GENERATIONS, USUAL
from games.home_range.landscape import Culvert
from games.home_range.plan import make_plan
from games.home_range.presets import NATURAL_SELECTION, READY_MADE, ROAD_TEST
from games.home_range.settings import RANGES, Event, Settings
from games.home_range.worlds import LABELS

PLAIN, FAIR_TEST, OVER_GENERATIONS = "plain", "fair_test", "generations"
NO_EXPERIMENT = {"kind": PLAIN, "change": ""}
MOST_CULVERTS = RANGES["culverts"][-1]
_LIVES = {"fewer-lives": -1, "two-fewer-lives": -2, "more-lives": 1}
_CHANGES: list[tuple[Any, Any]] = [
    ("", _("Nothing")),
    ("road", _("A road")),
    ("culverts", _("Culverts under the road")),
    ("predators", _("Predators")),
    ("parasites", _("Parasites")),
    ("disease", _("Disease")),
    ("fewer-lives", _("One life fewer")),
    ("two-fewer-lives", _("Two lives fewer")),
    ("more-lives", _("One life more")),
    (_("Events"), [(event.value, EVENTS[event].title) for event in Event]),
]
_READY_MADE = {
    "road": PresetWords(_("A road"), _("Are turtles trapped more often?"), "car"),
    "predators": PresetWords(_("Foxes and badgers"), _("Do fewer survive where predators hunt?"), "fox"),
    "parasites": PresetWords(_("Parasites"), _("Do fewer survive if new ground is a risk?"), "parasite"),
    "disease": PresetWords(_("Disease"), _("Do turtles lay fewer eggs?"), "sick"),
    "lives": PresetWords(
        _("No second chance"), _("Do fewer survive with one life than with three?"), "life-lost"
    ),
}


def with_it(settings: Settings, change: str) -> Settings:
    match change:
        case "road":
            return replace(settings, road=True)
        case "culverts":
            return replace(settings, road=True, culverts=settings.culverts or MOST_CULVERTS)
        case "predators":
            return (
                settings if settings.badgers or settings.foxes else replace(settings, **NATURAL_SELECTION[1])
            )
        case "parasites" | "disease":
            return replace(settings, **dict[str, Any]({change: True}))
        case _ if change in _LIVES:
            return replace(settings, lives=settings.lives + _LIVES[change])
    return replace(settings, events=tuple(e for e in Event if e in settings.events or e == change))


def without_it(settings: Settings, change: str) -> Settings:
    """From the settings that `with_it` gave."""
    match change:
        case "road":
            usual = (
                {} if Event.NEW_ROAD in settings.events else {k: getattr(Settings(), k) for k in ROAD_TEST[1]}
            )
            return without_it(replace(settings, **{**usual, "road": False}), Event.UNDERPASS)
        case "culverts":
            return replace(settings, culverts=0)
        case "predators":
            return replace(settings, badgers=0, foxes=0)
        case "parasites" | "disease":
            return replace(settings, **dict[str, Any]({change: False}))
        case _ if change in _LIVES:
            return replace(settings, lives=settings.lives - _LIVES[change])
    return replace(settings, events=tuple(event for event in settings.events if event != change))


def values_for(control: Settings, sequence: Json) -> Json:
    """What the form must show to give this sequence. A change that it doesn't offer is left to be chosen."""
    if not {"generations", "change"} & set(sequence):
        return {**control.to_json(), **NO_EXPERIMENT}
    changed = worlds.with_change(control, sequence.get("change", {}))
    offered = (key for key in (*(key for key, _label in _CHANGES[1:-1]), *Event) if control != changed)
    change = next((str(key) for key in offered if without_it(changed, key) == control), "")
    return {
        **(control if change in _LIVES else changed).to_json(),
        "kind": OVER_GENERATIONS if "generations" in sequence else FAIR_TEST,
        "change": change,
        "generations": sequence.get("generations", USUAL),
    }


def placing(culverts: Sequence[Sequence[str]], seed: str) -> Json:
    """What the form must hold for culverts that were placed on this landscape."""
    return {"placed": " ".join(west for west, _east in culverts), "placed_on": seed} if culverts else {}


class ExperimentForm(SettingsForm):
    kind = forms.ChoiceField(
        label=_("What the class plays"),
        choices=[(PLAIN, _("One season")), (FAIR_TEST, _("Fair test")), (OVER_GENERATIONS, _("Generations"))],
        widget=forms.RadioSelect,
        required=False,
    )
    change = forms.ChoiceField(
        label=_("One world has this, and the other has not"),
        help_text=_("Everything else is the same in both."),
        choices=_CHANGES,
        required=False,
    )
    generations = WholeNumber(
        label=_("How many generations"), min_value=GENERATIONS[0], max_value=GENERATIONS[-1], required=False
    )
    placed = forms.CharField(max_length=40, required=False, widget=forms.HiddenInput)
    """The western end of each culvert of a stored placing."""
    placed_on = forms.CharField(max_length=SEED_LENGTH, required=False, widget=forms.HiddenInput)
    """The landscape that they were placed on."""

    def clean(self) -> dict[str, Any]:
        super().clean()
        if self.cleaned_data.get("kind") == FAIR_TEST and not self._change:
            self.add_error("change", gettext("Choose the one change that the fair test is about."))
        if (settings := self.readable_settings()) and settings.lives not in RANGES["lives"]:
            self.add_error(
                "change", gettext("A turtle has 1 to 5 lives. Change the lives, or test the other way.")
            )
        return self.cleaned_data

    def ready_made(self) -> list[dict[str, Any]]:
        return [
            {"words": _READY_MADE[key], "values": values_for(test.settings, {"change": test.change})}
            for key, test in READY_MADE.items()
        ]

    def readable_settings(self) -> Settings | None:
        settings = super().readable_settings()
        return with_it(settings, self._change) if settings and self._change else settings

    def both_worlds(self) -> tuple[Settings, Settings] | None:
        changed = self.readable_settings()
        return (without_it(changed, self._change), changed) if changed and self._change else None

    def placed_culverts(self) -> list[Culvert]:
        """None unless the form still tests that many culverts, on their landscape. The preview says which."""
        data = self.cleaned_data
        asked, seed = data.get("placed", "").split(), data.get("seed")
        if not (asked and seed and self._change == "culverts" and seed == (data.get("placed_on") or seed)):
            return []
        sites = [site for site in generator.generate(seed).culvert_sites if site[0] in asked]
        return sites if len(sites) == data.get("culverts") else []

    def settings_json(self) -> Json:
        both = self.both_worlds()
        return both[0].to_json() if both else super().settings_json()

    def sequence(self) -> Json:
        found: Json = {}
        if self.cleaned_data["kind"] == OVER_GENERATIONS:
            found["generations"] = self.cleaned_data["generations"] or USUAL
        if both := self.both_worlds():
            found["change"] = worlds.change_between(*both)
        if placed := self.placed_culverts():
            found["culverts"] = [list(site) for site in placed]
        return found

    @property
    def _change(self) -> str:
        is_experiment = self.cleaned_data.get("kind") in (FAIR_TEST, OVER_GENERATIONS)
        return str(self.cleaned_data.get("change", "")) if is_experiment else ""


class ForecastForm(ExperimentForm):
    """The part that decides whether a class will see its fair test's change."""

    seed = SeedField()
    classes = forms.ModelMultipleChoiceField(Classroom.objects.none(), required=False)

    def __init__(self, teacher: Teacher, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fields["classes"].queryset = teacher.classrooms.annotate(size=students.SIZE)  # type: ignore[attr-defined]

    def rehearsals(self) -> Rehearsals | None:
        """None unless the form holds a fair test that can be played."""
        both = self.is_valid() and self.cleaned_data["kind"] == FAIR_TEST and self.both_worlds()
        if not both or both[0].conflicts():
            return None
        placed, seed = self.placed_culverts(), self.cleaned_data["seed"]
        land = make_plan(both[0], seed, "").with_culverts(placed).terrain if placed else None
        return Rehearsals(*both, self._class_size, land)

    @property
    def _class_size(self) -> int:
        """The smallest that is ticked, as it sees least. One of fewer than two has no list yet."""
        sizes = (room.size for room in self.cleaned_data["classes"] if room.size >= len(LABELS))
        return int(min(min(sizes, default=CLASS_SIZE), LARGEST_CLASS))
