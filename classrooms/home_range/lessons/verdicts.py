"""What a screen says under a chart when the result is backwards, unclear or empty, and after the shuffles."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.common.grouping import by_key
from classrooms.coursework.steps import Verdict
from classrooms.home_range.review.measures import BetweenWorlds, OwnMeasure
from classrooms.home_range.review.rows import Row, by_class
from games.home_range.fair_test import Measure


def under(
    chart: str, rows: Sequence[Row], measure: OwnMeasure | None, world_of: Callable[[Row], str]
) -> Verdict:
    """`rows` are those of a chart that exists."""
    played = [row for row in rows if row.played]
    test = measure.test if isinstance(measure, BetweenWorlds) else None
    about_eggs = chart == "eggs" or (test and test.measure is Measure.EGGS and chart in ("gap", "chance"))
    if about_eggs and not any(row.eggs for row in played):
        return Verdict(_("Nobody laid eggs, so there is nothing to compare."), needs_more=True)
    if chart == "survived" and not any(row.survived for row in played):
        return Verdict(_("No turtle survived, so there is nothing to compare."), needs_more=True)
    said, doubts = [], _without_eggs(played, world_of) if chart in ("boldness", "tree") else []
    if measure and test and chart == "chance":
        said = [test.verdict] if test.is_too_small else [test.about_chance, test.verdict]
        backwards = _backwards(measure, rows)
        return Verdict(" ".join(said + backwards), bool(backwards) or not test.finding.is_more_than_chance)
    if measure and chart == measure.chart:
        doubts += filter(None, [*_backwards(measure, rows), measure.doubt(rows)])
        said = _class_by_class(measure, rows)
    return Verdict(" ".join(doubts + said), bool(doubts))


def _backwards(measure: OwnMeasure, rows: Sequence[Row]) -> list[str]:
    if measure.expected and measure.direction(rows) == -measure.expected:
        return [_("This result came out backwards: with these rules, it usually goes the other way.")]
    return []


def _class_by_class(measure: OwnMeasure, rows: Sequence[Row]) -> list[str]:
    each = [way for own in by_class(rows).values() if (way := measure.direction(own)) is not None]
    if len(each) < 2 or not (together := measure.direction(rows)):
        return []
    counts = {"count": each.count(together), "all": len(each)}
    return [_("Class by class, the gap went this way in %(count)d of %(all)d.") % counts]


def _without_eggs(played: Sequence[Row], world_of: Callable[[Row], str]) -> list[str]:
    """The young of such a generation had their parents by chance alone."""
    bred = by_key(((row.class_number, row.leg, row.world), row) for row in played if row.young is not None)
    barren = [own[0] for own in bred.values() if not any(row.population_laid for row in own)]
    if len(by_class(played)) > 1:
        times = ngettext(
            "In %(count)d generation nobody laid eggs, so chance alone picked the parents.",
            "In %(count)d generations nobody laid eggs, so chance alone picked the parents.",
            len(barren),
        )
        return [times % {"count": len(barren)}] * bool(barren)
    where = [
        _("generation %(number)d (%(world)s)") % {"number": row.leg, "world": world_of(row)}
        for row in sorted(barren, key=lambda row: row.leg)
    ]
    note = _("Nobody laid eggs in %(where)s, so chance alone picked the parents.")
    return [note % {"where": ", ".join(where)}] * bool(barren)
