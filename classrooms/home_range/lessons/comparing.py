"""For Compare: what a lesson set out to measure, over all the classes that played it, and in each."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from classrooms.common.charts.shapes import Chart
from classrooms.common.numbers import decimal
from classrooms.coursework.steps import Scope
from classrooms.home_range.lessons.evidence import Evidence, Sample
from classrooms.home_range.review import tables
from classrooms.home_range.review.charts.experiment_shapes import Pairs
from classrooms.home_range.review.fair_test import class_name
from classrooms.home_range.review.measures import OverClasses
from classrooms.home_range.review.tables import ClassTable
from classrooms.home_range.sequences import kinds
from classrooms.models import Season
from games.home_range.game import load_plan


class Pooled(NamedTuple):
    sentence: str
    verdict: str
    notes: list[str]
    by_class: Chart
    together: Chart
    """The lesson's own chart, of all their turtles."""


def own_measures(seasons: Sequence[Season]) -> list[Pooled]:
    """One for each set-up. A fair test pools itself."""
    alike: dict[object, dict[Season, ClassTable]] = {}
    for season in sorted(seasons, key=lambda season: season.pk):
        if kinds.is_generations(season) or (season.lesson and not kinds.is_fair_test(season)):
            table = tables.of(season)
            rules = tuple((leg, label, table.rules_in(leg)[label]) for leg, label in table.settings)
            if table.rows and not table.bots:
                setup = rules, kinds.is_generations(season), load_plan(season.first_world.plan).terrain
                alike.setdefault(setup, {})[season] = table
    return [found for own in alike.values() if (found := _pooled(own))]


def _pooled(classes: dict[Season, ClassTable]) -> Pooled | None:
    seasons, playing = list(classes), sum(table.still_playing for table in classes.values())
    rows = (row._replace(class_number=n) for n, own in enumerate(classes.values(), 1) for row in own.rows)
    evidence = Evidence(seasons[0], Sample(Scope.ALL, tuple(rows)), still_playing=playing)
    measure = evidence.measure
    if not (isinstance(measure, OverClasses) and (together := evidence.chart(measure.chart))):
        return None
    if not (overall := measure.figures(evidence.turtles)):
        return None
    axis, first, second = measure.words
    each = [
        (class_name(seasons[n - 1], seasons), measure.figures(own)) for n, own in evidence.classes.items()
    ]
    bars = [(_("All classes"), overall), *each] if len(each) > 1 else each
    groups = tuple((name, figures or (None, None)) for name, figures in bars)
    cells = [(name, *("" if v is None else decimal(v, measure.places) for v in own)) for name, own in groups]
    about = _("The pooled result comes first.") if len(groups) > 1 else ""
    shape = Pairs(axis, (first, second), groups, measure.places)
    words = {"measure": axis, "first": first, "second": second, "one": cells[0][1], "other": cells[0][2]}
    return Pooled(
        _("%(measure)s. %(first)s: %(one)s. %(second)s: %(other)s.") % words,
        evidence.verdict(measure.chart).text,
        evidence.notes(measure.chart),
        Chart("by-class", axis, about, shape, [_("Class"), first, second], cells, together.notes),
        together,
    )
