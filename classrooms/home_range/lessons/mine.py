"""Where a student's own turtles are in each of the class's charts, and what to say of them."""

from collections.abc import Collection, Hashable, Sequence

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
    if not chart:
        return []
    ours = evidence.once(
        "ours", lambda: {row.turtle: row for row in evidence.sample.rows if evidence.is_ours(row)}
    )
    rows = (ours[seat] for seat in sorted(seats) if seat in ours and (ours[seat].counts or name == "tree"))
    found = ((row, _find(evidence, name, chart, row)) for row in rows)
    return [Own(one[0], f"{row.turtle_name}: {' · '.join(map(str, one[1]))}.") for row, one in found if one]


def _find(evidence: Evidence, name: str, chart: Chart, row: Row) -> Found:
    """Its spot, and the words for it. None if the turtle is not in that chart."""
    fate, eggs = _fate(row), _("eggs: %(count)d") % {"count": row.eggs}
    start = row.start, (_("started on %(square)s") % {"square": row.start}, fate)
    match name:
        case "gap" if row.share(measure := evidence.test.measure).whole:
            trapped = _("trapped at %(part)d of %(whole)d calls") % row.share(Measure.TRAPPED)._asdict()
            told = {Measure.TRAPPED: trapped, Measure.SURVIVAL: fate, Measure.EGGS: eggs}[measure]
            return LABELS.index(row.world), (evidence.world_name(row), told)
        case "survived" if row.judged:
            return _bar(chart, evidence.group_of(row)), (evidence.group_of(row), fate)
        case "attacks":
            lost = _("lives lost to predators: %(count)d") % {"count": row.lives_lost_to_predators}
            return _bar(chart, evidence.group_of(row)), (evidence.group_of(row), lost)
        case "causes" if _is_latest(evidence, row):
            return _bar(chart, graphs.ending(row.end)), (graphs.ending(row.end),)
        case "eggs" if _is_latest(evidence, row):
            return _bar(chart, str(row.eggs)), (eggs,)
        case "survival" if _is_latest(evidence, row):
            return (0, row.last_call), (fate,)
        case "temperament" if _is_latest(evidence, row):
            assert isinstance(chart.shape, Curves)
            own = str(TEMPERAMENTS[row.temperament])
            curves = (n for n, one in enumerate(chart.shape.series) if one.label.startswith(f"{own} ("))
            return (next(curves, None), row.last_call), (own, fate)
        case "mixing" if row.mixing is not None:
            mixed = _("habitats in reach: %(mean)s") % {"mean": decimal(row.mixing, 2)}
            return (rounded(row.mixing, 2), row.calls_survived), (mixed, fate)
        case "boldness" | "tree":
            return _among_its_kin(evidence, name, row)
        case "map" | "odds" if _is_latest(evidence, row):
            # Where each builds a range of their own, the map is of the one that its title names.
            return start if row.mixing is None or chart.title.endswith(f": {row.turtle_name}") else None
        case "gains" if row.world == CHANGED:
            return start
    return None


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


def _among_its_kin(evidence: Evidence, name: str, row: Row) -> Found:
    panels = [one.label or CONTROL for one in evidence.lineage.populations]
    if row.world not in panels:
        return None
    born = worlds.leg_name(evidence.season, row.leg), _("boldness %(number)d") % {"number": row.boldness}
    if name == "boldness":
        return (panels.index(row.world), row.leg - 1, row.boldness), born
    goes_on = row.turtle in evidence.once("lines", lambda: _with_living_young(evidence.sample.rows))
    return row.turtle, (*born, _("its line goes on") if goes_on else _("its line died out"))


def _with_living_young(rows: Sequence[Row]) -> set[int | None]:
    """Each population's latest generation, and their forebears."""
    latest = {world: max((row.leg for row in rows if row.world == world), default=0) for world in LABELS}
    found: set[int | None] = set()
    for row in sorted(rows, key=lambda row: -row.leg):
        if row.leg == latest[row.world] or row.turtle in found:
            found |= {row.turtle, row.parent}
    return found
