"""The landscape that a form's settings would give."""

from classrooms.forms.settings import SettingsForm
from classrooms.review import chances
from classrooms.review.charts import maps
from classrooms.review.charts.shapes import Chart
from classrooms.screens.home_range import board
from games.home_range import generator


def preview_of(form: SettingsForm) -> dict[str, object]:
    """For a form that has been checked. It shows nothing that hangs on the deck's seed."""
    settings, seed = form.readable_settings(), form.cleaned_data.get("seed")
    if settings is None or seed is None:
        return {}
    if settings.building:
        return {"building": True}
    land = generator.generate(seed).landscape(settings)

    def heat_map() -> Chart:
        """Solved only if the page calls for it, which a student's never does."""
        return maps.odds(land, chances.by_start(land, settings))

    return {"land": board.ground(land), "seed": seed, "heat_map": heat_map}
