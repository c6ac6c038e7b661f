"""The part of a season form that decides whether a class will see its fair test's change."""

from typing import Any

from django import forms
from django.db.models import Count

from classrooms.home_range.forms.experiments import FAIR_TEST, ExperimentForm
from classrooms.home_range.forms.settings import SeedField
from classrooms.home_range.review.lab.bots import LARGEST_CLASS
from classrooms.home_range.review.lab.computer_classes import CLASS_SIZE
from classrooms.home_range.review.lab.rehearsals import Rehearsals
from classrooms.models import Classroom, Teacher
from games.home_range.plan import make_plan
from games.home_range.worlds import LABELS


class ForecastForm(ExperimentForm):
    seed = SeedField()
    classes = forms.ModelMultipleChoiceField(Classroom.objects.none(), required=False)

    def __init__(self, teacher: Teacher, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fields["classes"].queryset = teacher.classrooms.annotate(size=Count("students"))  # type: ignore[attr-defined]

    def rehearsals(self) -> Rehearsals | None:
        """None unless the form holds a fair test that can be played."""
        both = self.is_valid() and self.cleaned_data["kind"] == FAIR_TEST and self.both_worlds()
        if not both or both[0].conflicts():
            return None
        placed = self.placed_culverts()
        land = (
            make_plan(both[0], self.cleaned_data["seed"], "").with_culverts(placed).terrain
            if placed
            else None
        )
        return Rehearsals(*both, self._class_size, land)

    @property
    def _class_size(self) -> int:
        """The smallest that is ticked, as it sees least. One of fewer than two has no list yet."""
        sizes = (room.size for room in self.cleaned_data["classes"] if room.size >= len(LABELS))
        return int(min(min(sizes, default=CLASS_SIZE), LARGEST_CLASS))
