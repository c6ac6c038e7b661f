from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classrooms.common.fields import NameField
from classrooms.common.names import NAME_LENGTH
from classrooms.common.sent import Number

BETWEEN_NAMES = " + "
_AS_TYPED = {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}


class JoinForm(forms.Form):
    code = forms.CharField(
        label=_("Season code"),
        max_length=30,
        widget=forms.TextInput({**_AS_TYPED, "autocapitalize": "characters", "class": "code-input"}),
    )
    name = NameField(
        label=_("Your name"),
        help_text=_("Only your teacher sees it. Your classmates see a turtle name."),
        widget=forms.TextInput(_AS_TYPED),
        error_messages={"required": _("Type your name, so that your teacher knows who you are.")},
    )
    replaces = Number(required=False, widget=forms.HiddenInput)
    was_me = Number(required=False)
    claims = forms.BooleanField(required=False)
    name_was_used = forms.BooleanField(required=False)
    is_namesake = forms.BooleanField(required=False)
    catches_up = forms.BooleanField(required=False)
    as_typed = forms.BooleanField(required=False)
    is_one_name = forms.BooleanField(required=False)
    partner_of = Number(required=False)
    with_partner = forms.BooleanField(required=False)
    others = NameField(required=False, max_length=3 * NAME_LENGTH)
    key = forms.CharField(
        label=_("Your key"),
        max_length=30,
        required=False,
        widget=forms.TextInput({**_AS_TYPED, "autocapitalize": "characters", "class": "code-input"}),
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # A key says who it is.
        self.fields["name"].required = not self.data.get("key", "").strip()

    def clean_others(self) -> str:
        others: str = self.cleaned_data["others"]
        return BETWEEN_NAMES.join(map(NameField().clean, others.split(BETWEEN_NAMES))) if others else ""
