"""The landscape that a form's settings would give."""

from classrooms.common.charts.shapes import Chart
from classrooms.home_range.forms.experiments import ExperimentForm
from classrooms.home_range.forms.settings import SettingsForm
from classrooms.home_range.review import chances
from classrooms.home_range.review.charts import maps
from classrooms.home_range.screens import board, worlds
from games.home_range import generator
from games.home_range.landscape import Culvert
from games.home_range.plan import make_plan
from games.home_range.settings import RANGES, Settings
from games.home_range.worlds import CHANGED, CONTROL


def preview_of(form: SettingsForm) -> dict[str, object]:
    """For a form that has been checked. It shows nothing that hangs on the deck's seed."""
    settings, seed = form.readable_settings(), form.cleaned_data.get("seed")
    if settings is None or seed is None:
        return {}
    if isinstance(form, ExperimentForm) and (both := form.both_worlds()):
        return {"sides": _sides(*both, seed, form.placed_culverts()), "seed": seed, "settings": settings}
    if settings.building:
        return {"building": True}
    land = generator.generate(seed).landscape(settings)

    def heat_map() -> Chart:
        """Solved only if the page calls for it, which a student's never does."""
        return maps.odds(land, chances.by_start(land, settings))

    return {"land": board.ground(land), "seed": seed, "heat_map": heat_map, "settings": settings}


def _sides(control: Settings, changed: Settings, seed: str, placed: list[Culvert]) -> list[dict[str, object]]:
    if control.conflicts() or changed.conflicts() or changed.lives not in RANGES["lives"]:
        return []
    plan, names = make_plan(control, seed, "").with_culverts(placed), worlds.pair_names(control, changed)
    lands = {CONTROL: plan.landscape, CHANGED: plan.varied(changed, "").landscape}
    return [
        {"label": label, "name": names[label], "land": land and board.ground(land)}
        for label, land in lands.items()
    ]
