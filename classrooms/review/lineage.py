"""A class's populations, generation by generation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _

from classrooms.live.reading import stage_once
from classrooms.models import Season, World
from classrooms.review.charts.shapes import Chart, Spread, Tree
from classrooms.screens.home_range import worlds
from classrooms.screens.numbers import decimal
from classrooms.sequences import kinds
from games.home_range import generations
from games.home_range.state import State
from games.home_range.turtle import BOLDNESS


class Member(NamedTuple):
    seat: int | None
    """None for the last young, who never play."""
    name: str
    boldness: int
    parent: int | None
    eggs: int | None = None


@dataclass(frozen=True)
class Population:
    name: str
    worlds: list[World]
    """Of each generation that has hatched, but for the last young."""
    generations: list[list[Member]]

    @property
    def means(self) -> list[float]:
        return [fmean(one.boldness for one in turtles) for turtles in self.generations if turtles]

    @property
    def founders_left(self) -> int:
        """Turtles of the first generation whose line goes on in the latest."""
        alive = {one.parent for one in self.generations[-1]}
        for turtles in reversed(self.generations[1:-1]):
            alive = {one.parent for one in turtles if one.seat in alive}
        return sum(one.seat in alive for one in self.generations[0])

    @property
    def sentence(self) -> str:
        figures = {"name": self.name, "first": decimal(self.means[0]), "last": decimal(self.means[-1])}
        if figures["first"] == figures["last"]:
            return _("%(name)s: mean boldness began at %(first)s, and is there still.") % figures
        return _("%(name)s: mean boldness went from %(first)s to %(last)s.") % figures


@dataclass(frozen=True)
class Lineage:
    season: Season

    @cached_property
    def populations(self) -> list[Population]:
        stage, legs = stage_once(self.season.pk), kinds.of(self.season)
        names, found = worlds.names(self.season, stage.worlds.values()), []
        for label in legs.labels:
            own = [p for p in stage.matches.values() if not p.match.solo and stage.world_of(p).label == label]
            own.sort(key=lambda playing: stage.world_of(playing).leg)
            lines = [
                [
                    Member(seat, playing.seats[seat].name, boldness, playing.state.turtles[seat].parent, eggs)
                    for seat, boldness, eggs in generations.population(playing.state)
                ]
                for playing in own
            ]
            if len(own) == legs.count and lines[-1] and _was_played_out(own[-1].state):
                lines.append(_last_young(own[-1].state, label))
            lived_in = [stage.world_of(playing) for playing in own]
            called = {names[world.pk] for world in lived_in}
            name = (
                (len(called) == 1 and called.pop())
                or worlds.lettered().get(label)
                or _("The class's turtles")
            )
            if len(lines) > 1 and lines[0] and lines[-1]:
                found.append(Population(name, lived_in, lines))
        return found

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
            (
                one.name,
                tuple(
                    tuple(sum(t.boldness == b for t in turtles) for b in BOLDNESS)
                    for turtles in one.generations
                ),
            )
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
        )

    def _tree(self) -> Chart:
        names = {one.seat: one.name for p in self.populations for turtles in p.generations for one in turtles}
        return Chart(
            "tree",
            _("Whose lines died out?"),
            _(
                "Each mark is a turtle with its boldness, joined to its parent on the left. "
                "A white square had no young."
            ),
            Tree(self._columns, tuple((one.name, _branches(one)) for one in self.populations)),
            [_("Generation"), _("Turtle"), _("Boldness"), _("Parent")],
            [
                (f"{one.name}: {column}", turtle.name, turtle.boldness, names.get(turtle.parent or 0, ""))
                for one in self.populations
                for column, turtles in zip(self._columns, one.generations, strict=False)
                for turtle in turtles
            ],
        )


def _was_played_out(state: State) -> bool:
    return state.last_round is not None and state.last_round.round == state.settings.calls


def _last_young(state: State, label: str) -> list[Member]:
    parents = generations.population(state)
    young = generations.hatch(generations.nest(state.plan, label), parents, len(parents))
    return [Member(None, "", one.boldness, one.parent) for one in young]


def _branches(population: Population) -> tuple[tuple[tuple[int, int | None], ...], ...]:
    """In the order of their parents, so that no lines cross."""
    places: dict[int | None, int] = {}
    found = []
    for turtles in population.generations:
        ordered = sorted(turtles, key=lambda one: (places.get(one.parent, -1), one.boldness))
        found.append(tuple((one.boldness, places.get(one.parent)) for one in ordered))
        places = {one.seat: place for place, one in enumerate(ordered) if one.seat}
    return tuple(found)
