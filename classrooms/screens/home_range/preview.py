"""The landscape that a form's settings would give."""

from classrooms.forms.settings import SettingsForm
from classrooms.screens.home_range import board
from games.home_range import generator


def preview_of(form: SettingsForm) -> dict[str, object]:
    """For a form that has been checked. It shows nothing that hangs on the deck's seed."""
    settings, seed = form.readable_settings(), form.cleaned_data.get("seed")
    if settings is None or seed is None:
        return {}
    if settings.building:
        return {"building": True}
    return {"land": board.ground(generator.generate(seed).landscape(settings)), "seed": seed}
