"""What a fair test found, in one class or in several."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb, prod

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.common.charts.shapes import Chart
from classrooms.common.grouping import by_key
from classrooms.common.numbers import decimal, grouped, points, signed, whole
from classrooms.home_range.review import chances
from classrooms.home_range.review.charts import maps
from classrooms.home_range.review.charts.experiment_shapes import Pairs, Shuffles
from classrooms.home_range.review.results import being_played_alone, outcomes, rows_in
from classrooms.home_range.review.rows import Row, total
from classrooms.home_range.screens import words
from classrooms.home_range.screens.outcomes import Group, Outcome
from classrooms.home_range.screens.worlds import names_in
from classrooms.home_range.sequences import kinds
from classrooms.models import Season
from games.home_range import worlds
from games.home_range.fair_test import RARE, REDEALINGS, Finding, Measure, Share, Subject
from games.home_range.game import load_plan
from games.home_range.histories import History
from games.home_range.plan import Plan
from games.home_range.rescue import BUDGETS, Brief, Proposal, projects_between
from games.home_range.turtle import End
from games.home_range.worlds import CHANGED, CONTROL, LABELS

Turtles = dict[str, Outcome]
"""One student's, by world."""


@dataclass(frozen=True)
class FairTest:
    seasons: Sequence[Season]
    """With the same change."""
    group: Group = Group.CLASS
    label: str = ""
    """Of all its turtles together, if they are not "All classes"."""

    @cached_property
    def plans(self) -> dict[str, Plan]:
        return {world.label: load_plan(world.plan) for world in self.seasons[0].worlds.filter(leg=1)}

    @cached_property
    def names(self) -> dict[str, str]:
        return names_in(self.seasons[0], self.plans[CONTROL].settings, self.plans[CHANGED].settings)

    @cached_property
    def measure(self) -> Measure:
        return Measure.fixed_by(self.plans[CONTROL].settings, self.plans[CHANGED].settings)

    @cached_property
    def students(self) -> list[Turtles]:
        """A turtle's name stays with its player, even once they are deleted."""
        found: dict[tuple[int, str], Turtles] = {}
        for season in self.seasons:
            for one in outcomes(season):
                if one.group is self.group and one.counted and one.counted.steps:
                    found.setdefault((season.pk, one.seat.name), {})[one.seat.match.world.label] = one
        return list(found.values())

    @cached_property
    def rows(self) -> list[Row]:
        every = (rows_in(outcomes(one), self.group, number) for number, one in enumerate(self.seasons, 1))
        return [row for own in every for row in own if row.calls]

    @cached_property
    def finding(self) -> Finding:
        return Finding([self._subject(turtles) for turtles in self._by_student], self.plans[CONTROL].chance)

    @cached_property
    def is_too_small(self) -> bool:
        """There are so few ways to deal its groups that even the largest gap would not be rare."""
        among = by_key((one.dealt_among, one.first_world == CHANGED) for one in self.finding.subjects)
        ways = prod(comb(len(own), sum(own)) for own in among.values())
        mirrored = all(2 * sum(own) == len(own) for own in among.values())
        return (1 + mirrored) / ways >= RARE and not self.finding.is_more_than_chance

    @property
    def has_result(self) -> bool:
        return self.finding.gap is not None

    @cached_property
    def classes(self) -> dict[str, "FairTest"]:
        """Each by itself, under its name."""
        if len(self.seasons) == 1:
            return {str(self.seasons[0].classroom): self}
        return {class_name(season, self.seasons): FairTest([season], self.group) for season in self.seasons}

    @property
    def is_half_done(self) -> bool:
        return {row.leg for row in self.rows} == {1}

    @property
    def is_cut_short(self) -> bool:
        return any(row.cut_short for row in self.rows)

    @cached_property
    def notes(self) -> list[str]:
        """Who is in the result for less than both halves, or not yet at all."""
        halved = [name for name, own in self.classes.items() if own.is_half_done]
        short = [name for name, own in self.classes.items() if own.is_cut_short]
        found = []
        if self.is_half_done:
            found.append(_("This is the first half alone. The groups have not played the other world."))
        elif halved:
            found.append(
                _("Only the first half was played by: %(classes)s.") % {"classes": ", ".join(halved)}
            )
        if short and len(self.seasons) > 1:
            found.append(_("A half was ended early by: %(classes)s.") % {"classes": ", ".join(short)})
        elif short:
            found.append(_("A half was ended early."))
        if short and self.measure is Measure.SURVIVAL:
            found.append(_("Such a half says nothing of survival, and is left out."))
        whole_classes = (own for own in self.classes.values() if not own.is_half_done)
        if halfway := sum(len(turtles) == 1 for own in whole_classes for turtles in own._by_student):
            note = ngettext(
                "%(count)d student counts in one world only.",
                "%(count)d students count in one world only.",
                halfway,
            )
            found.append(note % {"count": halfway})
        if playing := self._still_playing:
            note = ngettext(
                "%(count)d half is still being played, and is in no figure. Turtles that die finish sooner.",
                "%(count)d halves are still being played, and are in no figure. "
                "Turtles that die finish sooner.",
                playing,
            )
            found.append(note % {"count": playing})
        return found

    @property
    def sentence(self) -> str:
        figures = {label: self._figure(self.finding.share(label)) for label in LABELS}
        told = {**self.names, "after": figures[CHANGED], "before": figures[CONTROL]}
        return {
            Measure.TRAPPED: _(
                "%(changed)s, turtles were trapped on %(after)s calls in 100. %(control)s, on %(before)s."
            ),
            Measure.SURVIVAL: _("%(changed)s, %(after)s survived. %(control)s, %(before)s did."),
            Measure.EGGS: _("%(changed)s, a turtle laid %(after)s eggs on average. %(control)s, %(before)s."),
        }[self.measure] % told

    @property
    def about_chance(self) -> str:
        return _(
            "We dealt the same turtles' results into groups again, %(all)s times. "
            "Luck alone gave a gap as large as the real one in %(large)s of them."
        ) % {"all": grouped(REDEALINGS), "large": grouped(whole(self.finding.p * REDEALINGS))}

    @property
    def verdict(self) -> str:
        if self.finding.is_more_than_chance:
            return _("That is fewer than 5 in 100, so the gap is more than chance.")
        if self.is_too_small:
            return _("There are too few students to shuffle: with so few, no gap can be told from luck.")
        return _("So this gap could be chance. That doesn't show that the change does nothing.")

    @property
    def rescue(self) -> Proposal | None:
        """The one that was played."""
        control, changed = (self.plans[label] for label in LABELS)
        if not (kinds.is_rescue(self.seasons[0]) and control.terrain):
            return None
        brief = Brief.on(control.terrain, control.settings, BUDGETS[-1])
        return brief.read(projects_between(control, changed))

    @property
    def printed_crossing(self) -> bool:
        return any(p.settings.road and p.settings.crossing_from == "anywhere" for p in self.plans.values())

    def figures(self) -> list[tuple[object, ...]]:
        """A row for each figure, with a cell for each world."""

        def row(name: object, tell: Callable[[list[Outcome]], object]) -> tuple[object, ...]:
            return name, *(tell([own[label] for own in self.students if label in own]) for label in LABELS)

        def of(measure: Measure) -> Callable[[list[Outcome]], str]:
            return lambda turtles: _in_words(measure, total(measure, rows_in(turtles, self.group)))

        def lost_to(cause: End) -> Callable[[list[Outcome]], int]:
            return lambda turtles: sum(one.lives_lost_to(cause) for one in turtles)

        causes = [row(_("Lives lost: %(cause)s") % {"cause": words.ENDS[end]}, lost_to(end)) for end in End]
        return [
            row(_("Turtles"), len),
            row(_("Moves made while trapped"), of(Measure.TRAPPED)),
            row(_("Survived"), of(Measure.SURVIVAL)),
            row(_("Eggs each"), of(Measure.EGGS)),
            *(cause for cause in causes if any(cause[1:])),
        ]

    def charts(self) -> dict[str, Callable[[], Chart]]:
        if not self.has_result:
            return {}
        charts = {"gap": self._gap, "chance": self._chance}
        before, after = self._odds
        return {**charts, "gains": self.gains} if before != after else charts

    def histories(self, label: str) -> list[History]:
        return [history for own in self.students if label in own and (history := own[label].counted)]

    @cached_property
    def _by_student(self) -> list[dict[str, Row]]:
        students = by_key(((row.class_number, row.turtle_name), row) for row in self.rows)
        return [{row.world: row for row in own} for own in students.values()]

    @property
    def _still_playing(self) -> int:
        alone = (
            one for one in self.seasons if self.group is (Group.CLASS if one.self_paced else Group.CAUGHT_UP)
        )
        return sum(map(being_played_alone, alone))

    @cached_property
    def _odds(self) -> list[dict[str, float]]:
        plans = (self.plans[label] for label in LABELS)
        return [chances.by_start(plan.landscape, plan.settings) if plan.landscape else {} for plan in plans]

    @property
    def _axis(self) -> str:
        return {
            Measure.TRAPPED: _("Trapped, in 100 calls"),
            Measure.SURVIVAL: _("Survived, in percent"),
            Measure.EGGS: _("Eggs for each turtle"),
        }[self.measure]

    def _figure(self, share: Share) -> str:
        if self.measure is Measure.SURVIVAL:
            return _in_words(self.measure, share)
        return decimal(share.value or 0) if self.measure is Measure.EGGS else str(points(share.value or 0))

    def _scaled(self, value: float | None) -> float | None:
        return value if value is None or self.measure is Measure.EGGS else points(value)

    def _subject(self, turtles: dict[str, Row]) -> Subject:
        label, row = next(iter(turtles.items()))
        first = label if row.leg == 1 else worlds.other(label)
        one, other = (
            turtles[world].share(self.measure) if world in turtles else Share()
            for world in (first, worlds.other(first))
        )
        return Subject((row.class_number, row.temperament), first, (one, other))

    def _marked(self, name: str) -> str:
        if self.is_half_done:
            return _("%(name)s (one half)") % {"name": name}
        return _("%(name)s (ended early)") % {"name": name} if self.is_cut_short else name

    def _gap(self) -> Chart:
        tests = [(self.label or _("All classes"), self)]
        if len(self.seasons) > 1:
            tests += [(own._marked(name), own) for name, own in self.classes.items()]
        groups = tuple(
            (name, tuple(self._scaled(test.finding.share(label).value) for label in LABELS))
            for name, test in tests
        )
        places, names = int(self.measure is Measure.EGGS), tuple(self.names[label] for label in LABELS)
        rows = [(name, *("" if v is None else decimal(v, places) for v in values)) for name, values in groups]
        about = _("Everyone was dealt into a world by chance, and the worlds differed in one thing.")
        shape = Pairs(self._axis, names, groups, places)
        return Chart("gap", self._axis, about, shape, [_("Class"), *names], rows, self.notes)

    def _chance(self) -> Chart:
        finding, eggs = self.finding, self.measure is Measure.EGGS
        scale = 1 if eggs else 100
        dots = tuple((scale * gap, finding.is_as_large(gap)) for gap in finding.redealt)
        real = scale * (finding.gap or 0)
        kinds = _("The real gap"), _("A smaller gap"), _("As large, either way")
        counts = Counter(large for _gap, large in dots)
        return Chart(
            "chance",
            _("Could it be chance?"),
            _("Each dot is one new deal of the groups. It shows the gap that luck alone gave."),
            Shuffles(_("The gap: %(measure)s") % {"measure": self._axis}, dots, real, kinds),
            [_("What"), _("Figure")],
            [(kinds[0], signed(real, 1)), (kinds[1], counts[False]), (kinds[2], counts[True])],
            self.notes,
        )

    def gains(self) -> Chart:
        land = self.plans[CHANGED].landscape
        assert land is not None
        return maps.gains(land, *self._odds)


def class_name(season: Season, among: Sequence[Season]) -> str:
    """With its code, if that name is there twice."""
    twice = sum(str(other.classroom) == str(season.classroom) for other in among) > 1
    return f"{season.classroom} {season.spaced_code}" if twice else str(season.classroom)


def _in_words(measure: Measure, share: Share) -> str:
    if share.value is None:
        return _("No verdict")
    if measure is Measure.EGGS:
        return decimal(share.value)
    return _("%(part)d of %(whole)d (%(percent)d%%)") % {**share._asdict(), "percent": points(share.value)}
