"""What a password must be."""

from django.contrib.auth.password_validation import MinimumLengthValidator
from django.utils.translation import gettext as _


class LongEnough(MinimumLengthValidator):
    def get_error_message(self) -> str:
        """Django 5.2 has no Dutch for its own words."""
        return _("This password is too short. Use at least %(min_length)d characters.")
