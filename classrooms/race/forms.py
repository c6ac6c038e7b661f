"""Starting and joining a race that has no teacher, and the tables of a lesson."""

from django import forms
from django.utils.translation import gettext_lazy as _

from classrooms.coursework.play_form import PlayForm
from classrooms.live.closing import TURN_SECONDS
from classrooms.race.screens.words import PAWNS
from classrooms.room.forms import TablesForm
from classrooms.roster.forms.joining import JoinForm
from games.contract import Json
from games.race.settings import MIN_PLAYERS

_TOO_FEW = _("Tick a pawn for each player. A race needs at least two.")


class OneDeviceForm(forms.Form):
    pawns = forms.MultipleChoiceField(
        choices=[(pawn.value, name) for pawn, name in PAWNS.items()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _TOO_FEW},
    )
    dice = forms.ChoiceField(
        label=_("Dice"),
        choices=[("app", _("The app throws the dice")), ("typed", _("We throw real dice, and type them in"))],
        widget=forms.RadioSelect,
        initial="app",
    )

    def clean_pawns(self) -> list[str]:
        pawns = list(dict.fromkeys(self.cleaned_data["pawns"]))
        if len(pawns) < MIN_PLAYERS:
            raise forms.ValidationError(_TOO_FEW)
        return pawns


class CodeForm(forms.Form):
    code = forms.CharField(label=_("Game code"), max_length=30, widget=JoinForm.base_fields["code"].widget)


class LessonPlayForm(PlayForm):
    first = ("table_size", "call_seconds", "rematches")

    table_size = TablesForm.base_fields["table_size"]
    call_seconds = TablesForm.base_fields["call_seconds"]
    rematches = TablesForm.base_fields["more_tries"]

    @classmethod
    def values(cls, played: Json) -> Json:
        return {**played, "call_seconds": played["call_seconds"] or TURN_SECONDS}
