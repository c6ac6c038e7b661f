"""A box to write in, and points."""

import re
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext as _

DRAWN_LENGTH = 2000


class Writing(forms.CharField):
    """It keeps what was typed, spaces included, and its box has no `maxlength`, which would cut a paste."""

    def __init__(self, longest: int, rows: int, **options: Any) -> None:
        self.longest = longest
        widget = forms.Textarea({"rows": rows, "dir": "auto", "data-longest": longest})
        super().__init__(required=False, strip=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends two. No database holds a null."""
        return (super().to_python(value) or "").replace("\r\n", "\n").replace("\0", "")

    def validate(self, value: Any) -> None:
        if len(value) > self.longest:
            too_long = _("This has %(count)d characters, and there is room for %(most)d. Shorten it.")
            raise forms.ValidationError(too_long % {"count": len(value), "most": self.longest})


class Drawn(forms.CharField):
    """A part that a script makes and shows, such as a chart. It is stored as the script sent it."""

    template: ClassVar[str]
    """Gets its value as `drawn`, with `is_own` on its maker's page and `nameless` on the projector."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, strip=False, max_length=DRAWN_LENGTH, **options)

    def title(self, value: str) -> str:
        raise NotImplementedError

    def in_words(self, value: str) -> str:
        """For files."""
        return self.title(value)

    def in_brief(self, value: str) -> str:
        """For lists, and beside the drawing."""
        return self.in_words(value)


class Points(forms.Field):
    """Whole or half, with a point or a comma in any language."""

    def __init__(self, most: int) -> None:
        self.most = most
        super().__init__(label=_("Points"), required=False)

    def to_python(self, value: Any) -> float | None:
        if not (typed := (value or "").strip().replace(",", ".")):
            return None
        if not re.fullmatch(r"\d{1,3}\.?0*|\d{0,3}\.50*", typed) or float(typed) > self.most:
            allowed = _("Give whole or half points, from 0 to %(most)d.")
            raise forms.ValidationError(allowed % {"most": self.most})
        return float(typed)
