"""Fields and behaviour that several forms share."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from classrooms.common import names
from classrooms.common.names import NAME_LENGTH


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": NAME_LENGTH, **options})

    def to_python(self, value: Any) -> str:
        return names.cleaned(super().to_python(value) or "")


class WholeNumber(forms.IntegerField):
    """One that a person types. Whatever is wrong with it, the message says what is allowed."""

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except forms.ValidationError:
            bounds = {"least": self.min_value, "most": self.max_value, "step": self.step_size}
            if self.step_size:
                allowed = _("Choose a multiple of %(step)d, from %(least)d to %(most)d.")
            else:
                allowed = _("Choose a whole number from %(least)d to %(most)d.")
            raise forms.ValidationError(allowed % bounds, code="invalid") from None
