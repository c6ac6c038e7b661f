"""What became of a class's populations: their boldness, and their family trees."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from statistics import fmean

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.common.charts.shapes import Chart
from classrooms.common.numbers import decimal
from classrooms.home_range.review.charts.experiment_shapes import Spread, Tree, Twig
from classrooms.home_range.review.populations import Played, Population
from classrooms.home_range.review.results import outcomes
from classrooms.home_range.screens.outcomes import Group, group_on_show
from classrooms.home_range.sequences import kinds
from classrooms.live.reading import stage_once
from classrooms.live.stage import Stage
from classrooms.models import Season
from games.home_range.turtle import BOLDNESS


@dataclass(frozen=True)
class Lineage:
    season: Season
    group: Group | None = None
    """The class, or in a rehearsal the computer turtles, unless this says."""

    @cached_property
    def every_population(self) -> list[Population]:
        """With or without a result."""
        return [one.of_the_class() for one in self._played]

    @cached_property
    def populations(self) -> list[Population]:
        """Those in which two generations can be compared."""
        group = self.group or group_on_show(self._stage)
        return [
            one
            for one in self.every_population
            if sum(any(turtle.group is group for turtle in turtles) for turtles in one.generations) > 1
        ]

    @cached_property
    def families(self) -> list[Population]:
        """For the tree. Turtles that played alone are no kin, so one student's population is shown."""
        own = {one.label: one.of_one_student() for one in self._played} if self.season.self_paced else {}
        return [own.get(one.label) or one for one in self.populations]

    @property
    def notes(self) -> list[str]:
        """What the charts can't show."""
        left = sum(not t.counts for one in self.populations for t in chain(*one.generations))
        note = ngettext(
            "%(count)d turtle is in no mean: its student made no choice, or it was taken out. "
            "Its eggs still hatched.",
            "%(count)d turtles are in no mean: their students made no choice, or they were taken out. "
            "Their eggs still hatched.",
            left,
        )
        return [note % {"count": left}] * bool(left)

    @cached_property
    def _played(self) -> list[Played]:
        finished = {one.seat.number: one for one in outcomes(self.season)}
        return [Played(self._stage, label, finished) for label in kinds.of(self.season).labels]

    @cached_property
    def _stage(self) -> Stage:
        return stage_once(self.season.pk)

    @property
    def has_result(self) -> bool:
        return bool(self.populations)

    def charts(self) -> dict[str, Callable[[], Chart]]:
        return {"boldness": self._spread, "tree": self._tree} if self.has_result else {}

    @property
    def _columns(self) -> tuple[str, ...]:
        return (*map(str, range(1, kinds.of(self.season).count + 1)), _("Young"))

    def _spread(self) -> Chart:
        counts = tuple(
            (one.name, tuple(tuple(map(own.count, BOLDNESS)) for own in one.boldness))
            for one in self.populations
        )
        hunted = tuple(
            tuple(bool(world.settings["badgers"] or world.settings["foxes"]) for world in one.worlds)
            for one in self.populations
        )
        return Chart(
            "boldness",
            _("How bold was each generation?"),
            _("A circle counts the turtles with that boldness. The line and the top figures are the mean."),
            Spread(self._columns, _("Generation"), _("Boldness"), counts, hunted, _("predators")),
            [_("Generation"), *map(str, BOLDNESS), _("Mean")],
            [
                (f"{name}: {column}", *own, decimal(fmean(BOLDNESS, own)) if any(own) else "")
                for name, lines in counts
                for column, own in zip(self._columns, lines, strict=False)
            ],
            self.notes,
        )

    def _tree(self) -> Chart:
        names = {one.seat: one.name for p in self.families for one in chain(*p.generations)}
        about = _(
            "Each mark is a turtle with its boldness, joined to its parent on the left. "
            "A white square had no young."
        )
        if self.families != self.populations:
            about += " " + _(
                "Each student who played alone had a population of their own. This is one of them."
            )
        if self.notes:
            about += " " + _("A grey mark with a dotted edge is in no mean.")
        shown = 5 + bool(self.notes)
        return Chart(
            "tree",
            _("Whose lines died out?"),
            about,
            Tree(self._columns, tuple((one.name, _branches(one)) for one in self.families)),
            [_("Generation"), _("Turtle"), _("Boldness"), _("Parent"), _("Young"), _("Not counted")][:shown],
            [
                (
                    *(f"{one.name}: {column}", turtle.name, turtle.boldness),
                    *(names.get(turtle.parent or 0, ""), one.young.get(turtle.seat, "")),
                    turtle.why_uncounted,
                )[:shown]
                for one in self.families
                for column, turtles in zip(self._columns, one.generations, strict=False)
                for turtle in turtles
            ],
        )


def _branches(population: Population) -> tuple[tuple[Twig, ...], ...]:
    """In the order of their parents, so that no lines cross."""
    places: dict[int | None, int] = {}
    found = []
    for turtles in population.generations:
        ordered = sorted(turtles, key=lambda one: (places.get(one.parent, -1), one.boldness))
        found.append(
            tuple(Twig(one.boldness, places.get(one.parent), one.counts, one.seat) for one in ordered)
        )
        places = {one.seat: place for place, one in enumerate(ordered)}
    return tuple(found)
