"""Trials, wherever an answer is shown."""

from django import template

from classrooms.race.lessons import trials
from classrooms.race.lessons.results import results

register = template.Library()


@register.inclusion_tag("race/try_it/results.html")
def trial_results(stored: str, younger: bool, mode: str, attached: str = "") -> dict[str, object]:
    """An attached trial is shown first, and stays in the table even if it has left its maker's."""
    own, shown = trials.read(stored), None
    for trial in trials.read(attached):
        own = own if trial in own else [*own[: trials.MOST_TRIALS - 1], trial]
        shown = own.index(trial)
    return {**results(own, shown, older=not younger), "mode": mode}
