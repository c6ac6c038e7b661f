from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from classrooms.accounts.access import asker
from classrooms.common.limits import UPLOADS
from classrooms.common.sent import Number, checked
from classrooms.models.coursework import QUESTION_LENGTH
from classrooms.roster.forms.classes import ShareForm


class RenameForm(forms.Form):
    title = forms.CharField(label=_("Name"), max_length=QUESTION_LENGTH)
    revision = Number(widget=forms.HiddenInput)


class SendForm(ShareForm):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.fields["username"].help_text = _("They get their own copy, with nothing about a student in it.")


class FileForm(forms.Form):
    file = forms.FileField(label=_("File"), allow_empty_file=True)


def uploaded(request: HttpRequest) -> bytes:
    UPLOADS.spend(str(request.user.pk), asker(request)[1])
    content: bytes = checked(FileForm(request.POST, request.FILES))["file"].read()
    return content
