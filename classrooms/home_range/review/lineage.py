"""A class's populations, generation by generation."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.common.charts.shapes import Chart
from classrooms.common.numbers import decimal
from classrooms.home_range.review.charts.experiment_shapes import Spread, Tree, Twig
from classrooms.home_range.review.results import outcomes
from classrooms.home_range.review.rows import FIRST_OF_THE_LAST_YOUNG
from classrooms.home_range.screens import worlds
from classrooms.home_range.screens.outcomes import Group, Outcome, for_now, group_on_show
from classrooms.home_range.sequences import kinds
from classrooms.live.reading import stage_once
from classrooms.live.stage import Playing, Stage
from classrooms.models import Season, World
from games.home_range import generations
from games.home_range.state import State
from games.home_range.turtle import BOLDNESS


class Member(NamedTuple):
    seat: int
    """The last young have none, and get a number of their own."""
    name: str
    boldness: int
    parent: int | None
    group: Group
    outcome: Outcome | None = None
    """None for the last young, who never play."""

    @property
    def counts(self) -> bool:
        return self.group is not Group.UNCOUNTED

    @property
    def why_uncounted(self) -> object:
        if self.outcome:
            return self.outcome.why_uncounted
        return "" if self.counts else _("Out of the figures")


@dataclass(frozen=True)
class Population:
    label: str
    name: str
    worlds: list[World]
    """Of each generation that has hatched, but for the last young."""
    generations: list[list[Member]]
    """As they hatched. One that is in no figure still joins its young to its parent."""

    @cached_property
    def boldness(self) -> list[list[int]]:
        """Of those that count, in each generation."""
        return [[one.boldness for one in turtles if one.counts] for turtles in self.generations]

    @property
    def latest(self) -> list[int]:
        return next(filter(None, reversed(self.boldness)))

    @property
    def means(self) -> list[float]:
        return [fmean(own) for own in self.boldness if own]

    @cached_property
    def founders(self) -> dict[int, int]:
        """For each turtle, the one of the first generation whose line it is in."""
        found: dict[int, int] = {}
        for one in chain(*self.generations):
            found[one.seat] = found.get(one.parent or 0, one.seat)
        return found

    @cached_property
    def young(self) -> dict[int, int]:
        """How many each turtle had, in all generations but the latest."""
        had = Counter(one.parent for one in chain(*self.generations))
        return {one.seat: had[one.seat] for one in chain(*self.generations[:-1])}

    @property
    def founders_left(self) -> int:
        """Turtles of the first generation whose line goes on in the latest."""
        lines = {self.founders[one.seat] for one in self.generations[-1]}
        return sum(one.counts and one.seat in lines for one in self.generations[0])

    @property
    def sentence(self) -> str:
        figures = {"name": self.name, "first": decimal(self.means[0]), "last": decimal(self.means[-1])}
        if figures["first"] == figures["last"]:
            return _("%(name)s: mean boldness began at %(first)s, and is there still.") % figures
        return _("%(name)s: mean boldness went from %(first)s to %(last)s.") % figures


@dataclass(frozen=True)
class Lineage:
    season: Season
    group: Group | None = None
    """The class, or in a rehearsal the computer turtles, unless this says."""

    @cached_property
    def every_population(self) -> list[Population]:
        """With or without a result."""
        stage, legs = self._stage, kinds.of(self.season)
        names, found = worlds.names(self.season, stage.worlds.values()), []
        finished = {one.seat.number: one for one in outcomes(self.season)}
        numbers = count(FIRST_OF_THE_LAST_YOUNG)
        for label in legs.labels:
            own = [p for p in stage.matches.values() if not p.match.solo and stage.world_of(p).label == label]
            own.sort(key=lambda playing: stage.world_of(playing).leg)
            lines = [_members(stage, playing, finished) for playing in own]
            if len(own) == legs.count and lines[-1] and _was_played_out(own[-1].state):
                lines.append(_last_young(own[-1].state, label, numbers))
            lived_in = [stage.world_of(playing) for playing in own]
            found.append(Population(label, population_name(label, lived_in, names), lived_in, lines))
        return found

    @cached_property
    def populations(self) -> list[Population]:
        """Those in which two generations can be compared."""
        group = self.group or group_on_show(self._stage)
        return [
            one
            for one in self.every_population
            if sum(any(turtle.group is group for turtle in turtles) for turtles in one.generations) > 1
        ]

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
        names = {one.seat: one.name for p in self.populations for one in chain(*p.generations)}
        about = _(
            "Each mark is a turtle with its boldness, joined to its parent on the left. "
            "A white square had no young."
        )
        if self.notes:
            about += " " + _("A grey mark with a dotted edge is in no mean.")
        shown = 5 + bool(self.notes)
        return Chart(
            "tree",
            _("Whose lines died out?"),
            about,
            Tree(self._columns, tuple((one.name, _branches(one)) for one in self.populations)),
            [_("Generation"), _("Turtle"), _("Boldness"), _("Parent"), _("Young"), _("Not counted")][:shown],
            [
                (
                    *(f"{one.name}: {column}", turtle.name, turtle.boldness),
                    *(names.get(turtle.parent or 0, ""), one.young.get(turtle.seat, "")),
                    turtle.why_uncounted,
                )[:shown]
                for one in self.populations
                for column, turtles in zip(self._columns, one.generations, strict=False)
                for turtle in turtles
            ],
        )


def population_name(label: str, lived_in: list[World], names: Mapping[int, str]) -> str:
    called = {names[world.pk] for world in lived_in}
    return (len(called) == 1 and called.pop()) or worlds.lettered().get(label) or _("The class's turtles")


def _members(stage: Stage, playing: Playing, finished: Mapping[int, Outcome]) -> list[Member]:
    found = []
    for number, boldness, _eggs in generations.population(playing.state):
        seat, parent = playing.seats[number], playing.state.turtles[number].parent
        outcome = finished.get(number) or for_now(stage, seat)
        found.append(Member(number, seat.name, boldness, parent, outcome.group, outcome))
    return found


def _was_played_out(state: State) -> bool:
    return state.last_round is not None and state.last_round.round == state.settings.calls


def _last_young(state: State, label: str, numbers: Iterator[int]) -> list[Member]:
    parents = generations.population(state)
    group = Group.CLASS if state.turtles[parents[0].seat].role.scored else Group.COMPUTERS
    young = generations.hatch(generations.nest(state.plan, label), parents, len(parents))
    return [Member(next(numbers), "", one.boldness, one.parent, group) for one in young]


def _branches(population: Population) -> tuple[tuple[Twig, ...], ...]:
    """In the order of their parents, so that no lines cross."""
    places: dict[int | None, int] = {}
    found = []
    for turtles in population.generations:
        ordered = sorted(turtles, key=lambda one: (places.get(one.parent, -1), one.boldness))
        found.append(tuple(Twig(one.boldness, places.get(one.parent), one.counts) for one in ordered))
        places = {one.seat: place for place, one in enumerate(ordered)}
    return tuple(found)
