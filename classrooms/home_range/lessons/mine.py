"""Where a student's own turtles are in each of the class's charts, and what to say of them."""

from collections.abc import Callable, Collection, Hashable, Sequence

from django.utils.translation import gettext as _

from classrooms.common.charts.shapes import Chart, Curves
from classrooms.common.charts.spots import Own
from classrooms.common.numbers import decimal, rounded
from classrooms.home_range.lessons.evidence import Evidence
from classrooms.home_range.review.charts import graphs
from classrooms.home_range.review.rows import Row
from classrooms.home_range.screens import worlds
from classrooms.home_range.screens.words import TEMPERAMENTS
from games.home_range.fair_test import Measure
from games.home_range.worlds import CHANGED, CONTROL, LABELS

Found = tuple[Hashable, Sequence[object]] | None


def in_chart(evidence: Evidence, name: str, seats: Collection[int]) -> list[Own]:
    chart = evidence.chart(name)
    if not (chart and name in _FINDERS):
        return []
    ours = evidence.once(
        "ours", lambda: {row.turtle: row for row in evidence.sample.rows if evidence.is_ours(row)}
    )
    rows = (ours[seat] for seat in sorted(seats) if seat in ours and (ours[seat].counts or name == "tree"))
    found = ((row, _FINDERS[name](evidence, chart, row)) for row in rows)
    return [Own(one[0], f"{row.turtle_name}: {' · '.join(map(str, one[1]))}.") for row, one in found if one]


def _bar(chart: Chart, heading: object) -> int | None:
    """A chart's table has a row for each bar, in their order."""
    return next((place for place, cells in enumerate(chart.rows) if cells[0] == heading), None)


def _is_latest(evidence: Evidence, row: Row) -> bool:
    """The review's charts are of one season."""
    return row.leg == evidence.once("latest", lambda: max(one.leg for one in evidence.turtles if one.calls))


def _fate(row: Row) -> str:
    if row.died:
        return _("died at call %(call)d") % {"call": row.last_call}
    return _("survived") if row.survived else _("no verdict")


def _eggs_laid(row: Row) -> str:
    return _("eggs: %(count)d") % {"count": row.eggs}


def _gap(evidence: Evidence, chart: Chart, row: Row) -> Found:
    measure = evidence.test.measure
    trapped = _("trapped at %(part)d of %(whole)d calls") % row.share(Measure.TRAPPED)._asdict()
    told = {Measure.TRAPPED: trapped, Measure.SURVIVAL: _fate(row), Measure.EGGS: _eggs_laid(row)}[measure]
    return (LABELS.index(row.world), (evidence.world_name(row), told)) if row.share(measure).whole else None


def _survived(evidence: Evidence, chart: Chart, row: Row) -> Found:
    return (_bar(chart, evidence.group_of(row)), (evidence.group_of(row), _fate(row))) if row.judged else None


def _attacks(evidence: Evidence, chart: Chart, row: Row) -> Found:
    lost = _("lives lost to predators: %(count)d") % {"count": row.lives_lost_to_predators}
    return _bar(chart, evidence.group_of(row)), (evidence.group_of(row), lost)


def _causes(evidence: Evidence, chart: Chart, row: Row) -> Found:
    ending = graphs.ending(row.end)
    return (_bar(chart, ending), (ending,)) if _is_latest(evidence, row) else None


def _eggs(evidence: Evidence, chart: Chart, row: Row) -> Found:
    return (_bar(chart, str(row.eggs)), (_eggs_laid(row),)) if _is_latest(evidence, row) else None


def _survival(evidence: Evidence, chart: Chart, row: Row) -> Found:
    return ((0, row.last_call), (_fate(row),)) if _is_latest(evidence, row) else None


def _temperament(evidence: Evidence, chart: Chart, row: Row) -> Found:
    assert isinstance(chart.shape, Curves)
    name = str(TEMPERAMENTS[row.temperament])
    curve = next((n for n, one in enumerate(chart.shape.series) if one.label.startswith(f"{name} (")), None)
    return ((curve, row.last_call), (name, _fate(row))) if _is_latest(evidence, row) else None


def _mixing(evidence: Evidence, chart: Chart, row: Row) -> Found:
    if row.mixing is None:
        return None
    mixed = _("habitats in reach: %(mean)s") % {"mean": decimal(row.mixing, 2)}
    return (rounded(row.mixing, 2), row.calls_survived), (mixed, _fate(row))


def _born(evidence: Evidence, row: Row) -> tuple[str, str]:
    return worlds.leg_name(evidence.season, row.leg), _("boldness %(number)d") % {"number": row.boldness}


def _boldness(evidence: Evidence, chart: Chart, row: Row) -> Found:
    panels = [one.label or CONTROL for one in evidence.lineage.populations]
    return (
        ((panels.index(row.world), row.leg - 1, row.boldness), _born(evidence, row))
        if row.world in panels
        else None
    )


def _tree(evidence: Evidence, chart: Chart, row: Row) -> Found:
    if row.world not in (one.label or CONTROL for one in evidence.lineage.populations):
        return None
    goes_on = row.turtle in evidence.once("lines", lambda: _with_living_young(evidence.sample.rows))
    return row.turtle, (*_born(evidence, row), _("its line goes on") if goes_on else _("its line died out"))


def _with_living_young(rows: Sequence[Row]) -> set[int | None]:
    """Each population's latest generation, and their forebears."""
    latest = {world: max((row.leg for row in rows if row.world == world), default=0) for world in LABELS}
    found: set[int | None] = set()
    for row in sorted(rows, key=lambda row: -row.leg):
        if row.leg == latest[row.world] or row.turtle in found:
            found |= {row.turtle, row.parent}
    return found


def _start(row: Row) -> Found:
    return row.start, (_("started on %(square)s") % {"square": row.start}, _fate(row))


def _map(evidence: Evidence, chart: Chart, row: Row) -> Found:
    """Where each builds a range of their own, the map is of the one that its title names."""
    is_on_it = row.mixing is None or chart.title.endswith(f": {row.turtle_name}")
    return _start(row) if is_on_it and _is_latest(evidence, row) else None


def _gains(evidence: Evidence, chart: Chart, row: Row) -> Found:
    return _start(row) if row.world == CHANGED else None


_FINDERS: dict[str, Callable[[Evidence, Chart, Row], Found]] = {
    "gap": _gap,
    "survived": _survived,
    "attacks": _attacks,
    "causes": _causes,
    "eggs": _eggs,
    "survival": _survival,
    "temperament": _temperament,
    "mixing": _mixing,
    "boldness": _boldness,
    "tree": _tree,
    "map": _map,
    "odds": _map,
    "gains": _gains,
}
