"""The pace of a season: its timers, its closing date, and its tables."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.common.fields import WholeNumber
from classrooms.live import tables
from classrooms.live.closing import TURN_SECONDS
from classrooms.models import Season

LONGEST_TURN_SECONDS = 600


SHORTEST_SECONDS = 5
TO_THE_MINUTE = "%Y-%m-%dT%H:%M"
PACE_FIELDS = ("auto_close", "place_seconds", "call_seconds")


class Seconds(WholeNumber):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            min_value=0, max_value=1800, required=False, help_text=_("0 for no timer."), **options
        )

    def clean(self, value: Any) -> int:
        seconds: int = super().clean(value) or 0
        if 0 < seconds < SHORTEST_SECONDS:
            text = gettext("Allow at least %(seconds)d seconds, or 0 for no timer.")
            raise forms.ValidationError(text % {"seconds": SHORTEST_SECONDS})
        return seconds


class PaceForm(forms.Form):
    auto_close = forms.BooleanField(label=_("Close a round when everyone has chosen"), required=False)
    place_seconds = Seconds(label=_("Seconds for placing"))
    call_seconds = Seconds(label=_("Seconds for each call"))


class ClosingForm(forms.Form):
    closes_at = forms.DateTimeField(
        label=_("Closing date (optional)"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, TO_THE_MINUTE),
    )

    @property
    def closed_at_first(self) -> str:
        """The field's text as the page first showed it."""
        stored = self.initial.get("closes_at")
        shown = timezone.localtime(stored).strftime(TO_THE_MINUTE) if stored else ""
        return str(self.data.get("closed_at_first", shown))

    def full_clean(self) -> None:
        """An untouched date stays as it is stored: to the second, in an hour that comes twice, or as a
        colleague has changed it since."""
        if "closed_at_first" in self.data and self.data.get("closes_at") == self.closed_at_first:
            self.fields["closes_at"].disabled = True
        super().full_clean()
        self.fields["closes_at"].disabled = False

    def clean_closes_at(self) -> datetime | None:
        if self.fields["closes_at"].disabled:
            return self.initial.get("closes_at")
        closes_at: datetime | None = self.cleaned_data["closes_at"]
        if closes_at and not timezone.now() < closes_at < timezone.now().replace(day=1, year=3000):
            raise forms.ValidationError(gettext("Choose a date that is still to come, or leave this empty."))
        return closes_at


class HomeworkForm(ClosingForm):
    more_tries = forms.BooleanField(label=_("Allow more tries (the first one counts)"), required=False)


class TablesForm(forms.Form):
    table_size = WholeNumber(
        label=_("Players at a table"),
        min_value=tables.FEWEST,
        max_value=tables.MOST,
        help_text=_("At most this many, except that nobody is left alone."),
    )
    even_out = forms.BooleanField(label=_("Even the tables out again"), required=False)
    call_seconds = WholeNumber(
        label=_("Seconds for a turn"),
        min_value=SHORTEST_SECONDS,
        max_value=LONGEST_TURN_SECONDS,
        help_text=_("After that the app takes the turn, so that no table stalls."),
    )
    more_tries = forms.BooleanField(label=_("A table that finishes early may play again"), required=False)

    @classmethod
    def of(cls, season: Season) -> "TablesForm":
        shown = {"table_size": season.table_size, "more_tries": season.more_tries}
        return cls(
            initial={**shown, "call_seconds": season.call_seconds or TURN_SECONDS}, auto_id="tables-%s"
        )
