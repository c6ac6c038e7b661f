"""Forms for making an account, signing in, and choosing a password."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from classrooms.accounts import substitutes
from classrooms.accounts.usernames import teacher_named
from classrooms.common.fields import NameField
from classrooms.models import Teacher

_PASSWORD_HINT = _("At least 8 characters, and not a common password. A few unrelated words work well.")
NAME_TAKEN = _("Someone already has that username. Choose another.")


class AccountForm(auth.BaseUserCreationForm):  # type: ignore[type-arg]
    username = auth.UsernameField(
        label=_("Username"),
        max_length=150,
        help_text=_("A short name, or your school email address. Students never see it."),
        validators=[
            UnicodeUsernameValidator(message=_("Use letters, digits and @ . + - _, without spaces."))
        ],
    )

    class Meta:
        model = Teacher
        fields = ["username"]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        _word_plainly(self.fields["password1"], self.fields["password2"])

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if teacher_named(username):
            raise forms.ValidationError(NAME_TAKEN)
        return username


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": _("That username and password don't go together. Check both and try again."),
    }

    def clean_username(self) -> str:
        teacher = teacher_named(self.cleaned_data["username"])
        # The database must not match a spelling that the count of wrong passwords takes for another name.
        return teacher.username if teacher else ""


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        _word_plainly(self.fields["new_password1"], self.fields["new_password2"])


class ChangePasswordForm(auth.PasswordChangeForm, NewPasswordForm):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        del self.fields["old_password"].widget.attrs["autofocus"]


class InvitationForm(forms.Form):
    note = NameField(label=_("Who is it for?"), required=False, help_text=_("Only to tell your links apart."))


def _durations() -> list[tuple[int, str]]:
    return [(n, ngettext("%(count)d day", "%(count)d days", n) % {"count": n}) for n in substitutes.DAYS]


class SubstituteForm(forms.Form):
    days = forms.TypedChoiceField(label=_("The link works for"), coerce=int, choices=_durations, initial=3)


def _word_plainly(password: forms.Field, again: forms.Field) -> None:
    password.help_text, again.label, again.help_text = _PASSWORD_HINT, _("The same password again"), ""
