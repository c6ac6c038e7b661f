"""A class's populations, generation by generation, as they were played: in step, or by each alone."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count, repeat
from statistics import fmean
from typing import NamedTuple

from django.db.models import Max
from django.utils.translation import gettext as _

from classrooms.common.numbers import decimal
from classrooms.home_range.review.rows import FIRST_OF_THE_LAST_YOUNG
from classrooms.home_range.screens import worlds
from classrooms.home_range.screens.outcomes import Group, Outcome, for_now
from classrooms.home_range.sequences import kinds
from classrooms.live.seating import SEASON_SIZE
from classrooms.live.stage import Playing, Stage
from classrooms.models import Entry, Season, Seat, World
from games.contract import Role
from games.home_range import generations
from games.home_range.state import State
from games.home_range.turtle import End


class Member(NamedTuple):
    seat: int
    """The last young have none, and get a number of their own."""
    name: str
    boldness: int
    parent: int | None
    group: Group
    outcome: Outcome | None = None
    """None for the last young, who never play."""
    any_laid: bool = False
    """Some turtle of the population that it played in laid eggs, be it a stand-in."""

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
    parents: Mapping[int, int | None] = field(default_factory=dict)
    had: Mapping[int, int] = field(default_factory=dict)
    """At their own pace, lines run through turtles that are not listed. These two say who had whom."""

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
        parents = {**self.parents, **{one.seat: one.parent for one in chain(*self.generations)}}

        def founder(seat: int) -> int:
            return founder(parent) if (parent := parents[seat] or 0) in parents else seat

        return {one.seat: founder(one.seat) for one in chain(*self.generations)}

    @cached_property
    def young(self) -> dict[int, int]:
        """How many each turtle had, in all generations but the latest."""
        had = Counter(one.parent for one in chain(*self.generations))
        return {one.seat: self.had.get(one.seat, had[one.seat]) for one in chain(*self.generations[:-1])}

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
class Played:
    """All matches in the worlds of one label."""

    stage: Stage
    label: str
    finished: Mapping[int, Outcome]

    def of_the_class(self) -> Population:
        """At their own pace: each student's own turtles, as they finish, and never a stand-in."""
        stage, last = self.stage, kinds.of(self.stage.season).count
        lines: dict[int, list[Member]] = defaultdict(list)
        for leg, playing in self._in_step.items():
            lines[leg] = self._members(playing)
            if leg == last and lines[leg] and _was_played_out(playing.state):
                lines[leg + 1] = _last_young(playing.state, self.label, self._first_young)
        had: dict[int, int] = {}
        for playing, seat in self._alone:
            leg, young = stage.world_of(playing).leg, self._young_of(playing, seat)
            lines[leg] += [one for one in self._members(playing) if one.seat == seat.number]
            if young:
                had[seat.number] = sum(one.parent == seat.number for one in young)
                lines[leg + 1] += young[: leg == last]
        reached = max((leg for leg in lines if lines[leg] or leg in self._in_step), default=0)
        found = self._population([lines[leg] for leg in range(1, reached + 1)])
        turtles = (turtle for playing, _seat in self._alone for turtle in playing.state.turtles.values())
        return replace(found, parents={turtle.seat: turtle.parent for turtle in turtles}, had=had)

    def of_one_student(self) -> Population | None:
        """With its stand-ins. The first to get furthest, so that it stays the same as others finish."""
        last = kinds.of(self.stage.season).count
        if last in self._in_step or not self._alone:
            return None
        ends = (
            Entry.objects.filter(match__season=self.stage.season.pk).values_list("match").annotate(Max("pk"))
        )
        when, leg_of = dict(ends.order_by()), self._leg_of
        counted = (one for one in self._alone if self.finished[one[1].number].group is Group.CLASS)
        for playing, seat in sorted(counted, key=lambda one: (-leg_of(one[0]), when.get(one[0].match.pk, 0))):
            theirs = (one for one, own in self._alone if seat.player_id and own.player_id == seat.player_id)
            by_leg = self._in_step | {leg_of(one): one for one in (*theirs, playing)}
            legs = range(1, leg_of(playing) + 1)
            if all(leg in by_leg for leg in legs):
                lines = [self._members(by_leg[leg]) for leg in legs]
                young = self._young_of(playing, seat) if legs[-1] == last else []
                found = self._population([*lines, young] if young else lines)
                return replace(found, name=_("%(name)s (with computer turtles)") % {"name": found.name})
        return None

    @cached_property
    def _in_step(self) -> dict[int, Playing]:
        return {self._leg_of(one): one for one in self._matches if not one.match.solo}

    @cached_property
    def _alone(self) -> list[tuple[Playing, Seat]]:
        """Those that are over. An absentee who catches up on a live season is kept apart."""
        solo = (one for one in self._matches if one.match.solo and self.stage.season.self_paced)
        seats = (
            (one, seat)
            for one in solo
            if one.match.is_over and one.match.round
            for seat in one.seats.values()
        )
        return [
            (one, seat) for one, seat in seats if seat.role == Role.STUDENT and seat.number in self.finished
        ]

    @property
    def _matches(self) -> list[Playing]:
        return [one for one in self.stage.matches.values() if self.stage.world_of(one).label == self.label]

    @property
    def _first_young(self) -> int:
        """The other population's come before or after."""
        labels, last = kinds.of(self.stage.season).labels, kinds.of(self.stage.season).count
        before = (
            Played(self.stage, label, {})._in_step.get(last) for label in labels[: labels.index(self.label)]
        )
        return FIRST_OF_THE_LAST_YOUNG + sum(len(generations.population(one.state)) for one in before if one)

    def _leg_of(self, playing: Playing) -> int:
        return self.stage.world_of(playing).leg

    def _population(self, lines: list[list[Member]]) -> Population:
        every = self.stage.worlds.values()
        lived_in = [world for world in every if world.label == self.label and world.leg <= len(lines)]
        name = population_name(self.stage.season, self.label, every, len(lines))
        return Population(self.label, name, lived_in, lines)

    def _members(self, playing: Playing) -> list[Member]:
        found, turtles = [], generations.population(playing.state)
        laid = any(one.eggs for one in turtles)
        for number, boldness, _eggs in turtles:
            seat, parent = playing.seats.get(number), playing.state.turtles[number].parent
            if seat:
                outcome = self.finished.get(number) or for_now(self.stage, seat)
                found.append(Member(number, seat.name, boldness, parent, outcome.group, outcome, laid))
            else:
                found.append(Member(number, _("Computer turtle"), boldness, parent, Group.COMPUTERS))
        return found

    def _young_of(self, playing: Playing, seat: Seat) -> list[Member]:
        """Of a match that was played alone, and to its end. The first would be its player's."""
        if any(turtle.end is End.STOPPED for turtle in playing.state.turtles.values()):
            return []
        young = generations.young_alone(playing.state, self.label, seat.number)
        groups = chain([self.finished[seat.number].group], repeat(Group.COMPUTERS))
        numbers = count(FIRST_OF_THE_LAST_YOUNG + SEASON_SIZE + seat.number * generations.ALONE)
        return [Member(next(numbers), "", one.boldness, one.parent, next(groups)) for one in young]


def population_name(season: Season, label: str, every: Collection[World], legs: int) -> str:
    """One that nobody has finished a generation of is named after the world that it starts in."""
    names = worlds.names(season, every)
    called = {names[world.pk] for world in every if world.label == label and world.leg <= max(legs, 1)}
    return (len(called) == 1 and called.pop()) or worlds.lettered().get(label) or _("The class's turtles")


def _was_played_out(state: State) -> bool:
    return state.last_round is not None and state.last_round.round == state.settings.calls


def _last_young(state: State, label: str, first: int) -> list[Member]:
    parents = generations.population(state)
    group = Group.CLASS if state.turtles[parents[0].seat].role.scored else Group.COMPUTERS
    young = generations.hatch(generations.nest(state.plan, label), parents, len(parents))
    return [Member(n, "", one.boldness, one.parent, group) for n, one in enumerate(young, first)]
