"""Several classes taken together: paired bars with the pooled result first, and their temperaments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from classrooms.common.charts.shapes import Chart
from classrooms.common.grouping import by_key
from classrooms.common.numbers import percent, points
from classrooms.home_range.review import comparison
from classrooms.home_range.review.charts import graphs
from classrooms.home_range.review.charts.experiment_shapes import Pairs
from classrooms.home_range.review.comparison import Contrast, Side
from classrooms.home_range.review.fair_test import FairTest
from classrooms.home_range.review.rows import Row
from classrooms.home_range.screens.setting_words import without_idle
from classrooms.home_range.screens.worlds import pair_names
from classrooms.models import Season
from games.home_range.worlds import CHANGED, CONTROL, LABELS


@dataclass(frozen=True)
class Rerun:
    """Seasons of two set-ups, or of one, that were played one after another and so are no fair test."""

    setups: Sequence[Sequence[Side]]

    @cached_property
    def pools(self) -> list[Side]:
        return [comparison.together(own) for own in self.setups]

    @cached_property
    def contrast(self) -> Contrast | None:
        """Within one set-up, only two seasons are set against each other."""
        compared = self.pools if len(self.pools) > 1 else self.setups[0]
        return comparison.contrasts(compared)[0] if len(compared) == len(LABELS) else None

    @property
    def names(self) -> tuple[str, ...]:
        if len(self.pools) == 1:
            return (_("Survived"),)
        first, second = self.pools
        if first.settings == second.settings:
            return first.label, second.label
        names = pair_names(first.settings, second.settings)
        return names[CONTROL], names[CHANGED]

    @property
    def sentence(self) -> str:
        shares = [pool.survival for pool in self.pools]
        if len(shares) == 1 or shares[0] is None or shares[1] is None:
            return ""
        told = dict(zip(LABELS, self.names, strict=True))
        told |= {"before": percent(shares[0].value), "after": percent(shares[1].value)}
        return _("%(changed)s, %(after)s survived. %(control)s, %(before)s did.") % told

    @property
    def notes(self) -> list[str]:
        short = [
            f"{side.label}, {side.season.classroom} ({shortfall})"
            for own in self.setups
            for side in own
            if (shortfall := side.reports[0].shortfall)
        ]
        note = _("Only partly played: %(seasons)s. A turtle that was stopped counts until then.")
        return [note % {"seasons": "; ".join(short)}] * bool(short)

    def chart(self) -> Chart:
        def bars(setups: Sequence[Sequence[Side]]) -> tuple[float | None, ...]:
            shares = (own and comparison.together(own).survival for own in setups)
            return tuple(points(share.value) if share else None for share in shares)

        rooms = dict.fromkeys(side.season.classroom for own in self.setups for side in own)
        groups = [(_("All classes"), bars(self.setups))]
        if len(rooms) > 1:
            groups += [
                (str(room), bars([[s for s in own if s.season.classroom == room] for own in self.setups]))
                for room in rooms
            ]
        elif len(self.setups) == 1:
            groups = [(_("All seasons"), groups[0][1]), *((s.label, bars([[s]])) for s in self.setups[0])]
        axis = _("Survived, in percent")
        rows = [(name, *("" if value is None else value for value in values)) for name, values in groups]
        about = _("The pooled result comes first.") if len(groups) > 1 else ""
        shape = Pairs(axis, self.names, tuple(groups))
        return Chart("comparison", axis, about, shape, [_("Class"), *self.names], rows, self.notes)


def fair_tests(seasons: Sequence[Season]) -> list[FairTest]:
    """One for each experiment, however many classes played it."""
    alike: dict[object, list[Season]] = {}
    for season in sorted(seasons, key=lambda season: season.pk):
        plans = FairTest([season]).plans.values()
        setup = tuple((without_idle(plan.settings), plan.landscape) for plan in plans), season.pace
        alike.setdefault(setup, []).append(season)
    return [test for own in alike.values() if (test := FairTest(own)).has_result]


def reruns(singles: Sequence[Side]) -> list[Rerun]:
    """Each set-up against the first."""
    if len(singles) < len(LABELS):
        return []
    first, *others = comparison.by_setup(singles)
    return [Rerun([first, other]) for other in others] or [Rerun([first])]


def temperaments(tests: Sequence[FairTest], singles: Sequence[Side]) -> list[Chart]:
    """Over all classes, for each set of rules under which temperament matters."""
    played = [history for test in tests for label in LABELS for history in test.histories(label)]
    played += [history for side in singles for history in side.histories]
    alike = by_key((without_idle(one.course.settings), one) for one in played if one.rounds_at_risk)
    return [
        replace(
            graphs.by_temperament([*map(Row.of, own)], rules, {}),
            title=_("Did personality matter, in all %(count)d turtles?") % {"count": len(own)},
        )
        for rules, own in alike.items()
        if rules.badgers or rules.foxes or rules.dashes
    ]
