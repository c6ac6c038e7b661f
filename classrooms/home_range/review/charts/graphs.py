"""Graphs of how a group of turtles fared."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean, median

from django.utils.translation import gettext as _

from classrooms.common import intervals
from classrooms.common.charts.shapes import Chart, Counts, Curves, Dots, Series, Shares
from classrooms.common.numbers import decimal, percent, percent_range, rounded
from classrooms.home_range.review import survival
from classrooms.home_range.review.charts.experiment_shapes import Pairs
from classrooms.home_range.review.rows import Row
from classrooms.home_range.review.survival import Point
from classrooms.home_range.screens.event_words import EVENTS
from classrooms.home_range.screens.words import ENDS, TEMPERAMENTS
from games.home_range.histories import History
from games.home_range.moving import INJURED_CLUTCH
from games.home_range.settings import Settings
from games.home_range.turtle import End, Temperament

FEWEST_IN_A_HALF = 3


def events_met(histories: Sequence[History], until: int) -> dict[int, str]:
    events = max((history.course.events for history in histories), key=len)
    return {
        call: ", ".join(str(EVENTS[event].title) for event in come)
        for call, come in enumerate(events[: until + 1])
        if come
    }


def survival_curve(rows: Sequence[Row], calls: int, events: Mapping[int, str], with_intervals: bool) -> Chart:
    points = survival.curve_of(rows)
    events = {call: name for call, name in events.items() if call <= points[-1].call}
    band = ((1.0, 1.0), *((point.survival.low, point.survival.high) for point in points))
    series = _series("", points, calls)._replace(band=band if with_intervals else ())
    about = _("The line steps down when turtles die.")
    if with_intervals:
        about += " " + _("The pale band shows how much luck could move it.")
    if series.ticks:
        about += " " + _("A short stroke marks turtles that were alive when they stopped.")
    shown = None if with_intervals else -2
    return Chart(
        "survival",
        _("How many were still alive?"),
        about,
        Curves(_("Call"), _("Turtles still alive"), calls, (series,), tuple(events.items())),
        [
            *(_("Call"), _("Events"), _("At risk"), _("Died"), _("Left without a verdict")),
            *(_("Still alive"), _("95% interval"), _("Standard error")),
        ][:shown],
        [
            (
                *(point.call, events.get(point.call, ""), point.at_risk, point.deaths),
                point.censored if point.call < calls else 0,
                *(percent(point.survival.value), percent_range(point.survival), decimal(point.error, 3)),
            )[:shown]
            for point in points
        ],
    )


def survived(groups: Mapping[str, Sequence[Row]], with_intervals: bool) -> Chart:
    judged = {name: own for name, turtles in groups.items() if (own := [t for t in turtles if t.judged])}
    lived = {name: sum(one.survived for one in own) for name, own in judged.items()}
    shares = {name: intervals.share(lived[name] / len(own), len(own)) for name, own in judged.items()}
    counts = _("%(group)s (%(lived)d of %(all)d)")
    bars = tuple(
        (counts % {"group": name, "lived": lived[name], "all": len(judged[name])}, share)
        for name, share in shares.items()
    )
    about = _("Each bar is the share of a group that survived.")
    shown, shape = 4 + with_intervals, Shares(_("Survived"), bars, with_intervals)
    if with_intervals:
        about += " " + _("Its thin line is the interval, with a confidence of 95 in 100.")
    return Chart(
        "survived",
        _("How many survived?"),
        about,
        shape,
        [_("Group"), _("Turtles"), _("Survived"), _("Share"), _("95% interval")][:shown],
        [
            (name, len(judged[name]), lived[name], percent(share.value), percent_range(share))[:shown]
            for name, share in shares.items()
        ],
    )


def lost_to_predators(groups: Mapping[str, Sequence[Row]]) -> Chart:
    everyone = {_("All turtles"): [one for own in groups.values() for one in own], **groups}
    lost = {name: sum(one.lives_lost_to_predators for one in own) for name, own in everyone.items()}
    each, axis = (
        {name: lost[name] / len(own) for name, own in everyone.items()},
        _("Lives lost, for each turtle"),
    )
    return Chart(
        "attacks",
        _("Who lost lives to predators?"),
        _("Each bar is the lives that a group lost to predators, divided by its number of turtles."),
        Pairs(axis, (axis,), tuple((name, (mean,)) for name, mean in each.items()), 1),
        [_("Group"), _("Turtles"), _("Lives lost"), axis],
        [(name, len(own), lost[name], decimal(each[name])) for name, own in everyone.items()],
    )


def by_temperament(rows: Sequence[Row], settings: Settings, met: Mapping[int, str]) -> Chart:
    curves = {}
    for temperament in Temperament:
        if alike := [row for row in rows if row.temperament is temperament and row.last_call]:
            curves[f"{TEMPERAMENTS[temperament]} ({len(alike)})"] = survival.curve_of(alike)
    if not (settings.badgers or settings.foxes or settings.dashes):
        about = _("Personality matters only against predators, and there were none. It caused no gap here.")
    elif settings.temperament == "chosen":
        about = _("Players chose their personality, so a gap may say more about them than about turtles.")
    else:
        about = _("Personality was dealt by chance, a fair test. In small groups a gap can still be luck.")
    last = max(points[-1].call for points in curves.values())
    series = tuple(_series(label, points, settings.calls) for label, points in curves.items())
    events = tuple((call, name) for call, name in met.items() if call <= last)
    return Chart(
        "temperament",
        _("Did personality matter?"),
        about,
        Curves(_("Call"), _("Turtles still alive"), settings.calls, series, events),
        [_("Call"), *curves],
        [(call, *(_alive_at(points, call) for points in curves.values())) for call in range(1, last + 1)],
    )


def ending(end: End | None) -> str:
    return _("No verdict") if end in (None, End.LEFT, End.STOPPED) else str(ENDS[end or End.LEFT])


def causes(rows: Sequence[Row]) -> Chart:
    ends: Counter[End | None] = Counter(End.LEFT if row.end is End.STOPPED else row.end for row in rows)
    bars = tuple((ending(end), ends[end]) for end in End if ends[end])
    about = _("Each turtle is counted once, by how its season ended.")
    shape = Counts(_("Turtles"), bars)
    return Chart("causes", _("How did their seasons end?"), about, shape, [_("Outcome"), _("Turtles")], bars)


def eggs(rows: Sequence[Row]) -> Chart:
    laid = Counter(row.eggs for row in rows)
    step = INJURED_CLUTCH if any(count % (2 * INJURED_CLUTCH) for count in laid) else 2 * INJURED_CLUTCH
    bars = tuple((str(count), laid[count]) for count in range(0, max(laid) + 1, step))
    about = _("Eggs count even if the turtle died later.")
    shape = Counts(_("Turtles"), bars, _("Eggs laid"))
    return Chart("eggs", _("How many eggs did they lay?"), about, shape, [_("Eggs laid"), _("Turtles")], bars)


def mixing(rows: Sequence[Row], calls: int) -> Chart:
    dots = sorted(
        (rounded(row.mixing, 2), row.calls_survived, 0 if row.survived else 2 - row.died)
        for row in rows
        if row.mixing is not None
    )
    verdicts = _("Survived"), _("Died"), _("No verdict")
    kinds = {name: [dot for dot in dots if dot[2] == kind] for kind, name in enumerate(verdicts)}
    series = tuple(
        Series(name, tuple(dot[0] for dot in alike), tuple(dot[1] for dot in alike))
        for name, alike in kinds.items()
    )
    about = _("Each mark is a home range. Further right is better mixed, and higher lasted longer.")
    across, up = _("Habitats in reach of a tile, on average"), _("Calls survived")
    return Chart(
        "mixing",
        _("Did mixing the habitats help?"),
        f"{about} {_halves(rows)}".strip(),
        Dots(across, up, calls, series),
        [across, up, _("Outcome")],
        [(decimal(mixed, 2), lasted, verdicts[kind]) for mixed, lasted, kind in dots],
    )


def mixed_halves(rows: Sequence[Row]) -> tuple[list[bool], list[bool]] | None:
    """Who survived in the better-mixed ranges, and in the rest. None unless both have a few verdicts."""
    fates = [(row.mixing, row.survived) for row in rows if row.judged and row.mixing is not None]
    middle = median(mixed for mixed, _lived in fates) if fates else 0
    better, rest = ([lived for mixed, lived in fates if (mixed > middle) is side] for side in (True, False))
    return (better, rest) if min(len(better), len(rest)) >= FEWEST_IN_A_HALF else None


def could_be_chance(*halves: Sequence[bool]) -> bool:
    return intervals.difference(*(intervals.share(fmean(half), len(half)) for half in halves)).could_be_zero


def _halves(rows: Sequence[Row]) -> str:
    if not (halves := mixed_halves(rows)):
        return ""
    better, rest = halves
    counts = _(
        "In the better-mixed ranges %(lived)d of %(all)d survived, and in the rest %(others)d of %(rest)d."
    )
    found = counts % {"lived": sum(better), "all": len(better), "others": sum(rest), "rest": len(rest)}
    if fmean(better) != fmean(rest) and could_be_chance(better, rest):
        found += " " + _("A difference of this size could be chance.")
    return found


def _series(label: str, points: Sequence[Point], calls: int) -> Series:
    # Half a call on, so that a tick never hides in a step.
    ticks = tuple((p.call + 0.5, p.survival.value) for p in points if p.censored and p.call < calls)
    xs, ys = (0, *(p.call for p in points)), (1.0, *(p.survival.value for p in points))
    return Series(label, xs, ys, ticks=ticks)


def _alive_at(points: Sequence[Point], call: int) -> str:
    """Blank after the last turtle was censored."""
    alive = next((point.survival.value for point in reversed(points) if point.call <= call), 1.0)
    return percent(alive) if call <= points[-1].call or alive == 0 else ""
