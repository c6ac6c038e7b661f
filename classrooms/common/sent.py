"""Reading what a request sent, or refusing it with the name of the field."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from classrooms.common.refusals import Malformed

LARGEST_ID = 2**53


class Number(forms.IntegerField):
    """One that a page sends by itself, such as a round or a seat."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=LARGEST_ID, **options)


def read(data: Mapping[str, Any], **fields: forms.Field) -> dict[str, Any]:
    """The values of a request that no person typed, or a refusal that names the field."""
    # A form takes several times as long as its fields, and every move comes here.
    with suppress(forms.ValidationError):
        return {
            name: field.clean(field.widget.value_from_datadict(data, {}, name))
            for name, field in fields.items()
        }
    form = forms.Form(data)
    form.fields = fields
    return checked(form)


def checked(form: forms.BaseForm) -> dict[str, Any]:
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    label = form.fields[name].label if name in form.fields else None
    raise Malformed(_("%(field)s: %(problem)s") % {"field": label or name, "problem": errors[0]})
