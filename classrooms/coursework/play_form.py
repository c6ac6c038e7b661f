"""What a game offers the panel of a lesson's play step."""

from typing import ClassVar

from django import forms

from games.contract import Json


class PlayForm(forms.Form):
    """As it is, for a game that has no settings and is played once."""

    first: ClassVar[tuple[str, ...]] = ()
    """The fields that are in view. The others are folded away."""

    @classmethod
    def values(cls, played: Json) -> Json:
        """What it shows for these keys of a lesson."""
        return played

    def played(self) -> Json:
        """The keys of a lesson that it sets."""
        return self.cleaned_data

    @classmethod
    def legs(cls, sequence: Json) -> int:
        return 1

    @classmethod
    def sequence_for(cls, sequence: Json, plays: int) -> Json:
        """For a lesson with this many play steps."""
        return sequence
