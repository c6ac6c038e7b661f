from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classrooms.common.sent import Number
from classrooms.models.coursework import QUESTION_LENGTH
from classrooms.roster.forms.classes import ShareForm


class RenameForm(forms.Form):
    title = forms.CharField(label=_("Name"), max_length=QUESTION_LENGTH)
    revision = Number(widget=forms.HiddenInput)


class SendForm(ShareForm):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.fields["username"].help_text = _("They get their own copy, with nothing about a student in it.")
