"""A teacher's choices about their data."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.common.refusals import Refused
from classrooms.data.privacy import deleting, expiry
from classrooms.models import Classroom, Teacher
from classrooms.roster import sharing


def _periods() -> list[tuple[int, str]]:
    after = gettext("%(days)d days after its last use")
    return [(0, gettext("Only when I say so")), *((days, after % {"days": days}) for days in expiry.PERIODS)]


class ExpiryForm(forms.Form):
    days = forms.TypedChoiceField(label=_("Delete student data"), coerce=int, choices=_periods)


class TermForm(forms.Form):
    classes = forms.TypedMultipleChoiceField(
        label=_("Classes"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one class.")},
    )

    def __init__(self, teacher: Teacher, *arguments: Any) -> None:
        """A shared class is a colleague's too, so it starts without its tick."""
        super().__init__(*arguments)
        rooms = {str(room.pk): room for room in teacher.classrooms.prefetch_related("teachers")}
        field: Any = self.fields["classes"]
        field.coerce, field.choices = rooms.get, [(pk, _label(room, teacher)) for pk, room in rooms.items()]
        field.initial = [pk for pk, room in rooms.items() if len(room.teachers.all()) == 1]


class PasswordForm(forms.Form):
    """Before an account is deleted, as a student may have found the browser signed in."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, teacher: Teacher, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.teacher = teacher

    def clean_password(self) -> None:
        if not self.teacher.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(gettext("That is not your password."))


class DeleteAccountForm(PasswordForm):
    field_order = ["successor"]
    successor = forms.TypedChoiceField(
        label=_("Who administers the site after you?"), help_text=_("You are its only administrator.")
    )

    def __init__(self, teacher: Teacher, *arguments: Any) -> None:
        super().__init__(teacher, *arguments)
        everyone = list(deleting.possible_successors(teacher))
        # If all are locked out, `turtles password` can still let the successor in.
        able = [heir for heir in everyone if not sharing.is_locked_out(heir)] or everyone
        if heirs := {str(heir.pk): heir for heir in able}:
            field: Any = self.fields["successor"]
            field.coerce, field.choices = heirs.get, [("", gettext("Choose a teacher")), *heirs.items()]
        else:
            del self.fields["successor"]
        if teacher.sample:
            del self.fields["password"]

    def clean(self) -> dict[str, Any]:
        for classroom in self.teacher.classrooms.all():
            try:
                sharing.check_not_stranded(classroom, self.teacher)
            except Refused as refusal:
                self.add_error(None, str(refusal))
        return self.cleaned_data


def _label(room: Classroom, teacher: Teacher) -> str:
    if others := ", ".join(other.username for other in room.teachers.all() if other != teacher):
        return gettext("%(name)s (shared with %(others)s)") % {"name": room.name, "others": others}
    return room.name
