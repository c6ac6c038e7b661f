"""How a class plays a game at tables."""

from django import forms
from django.utils.translation import gettext_lazy as _

from classrooms.forms.fields import WholeNumber
from classrooms.forms.seasons import SHORTEST_SECONDS
from classrooms.live import tables
from classrooms.live.closing import TURN_SECONDS
from classrooms.models import Season

LONGEST_TURN_SECONDS = 600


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
