"""Luck or judgement: one turtle's choices, weighed against best play.

The solver ignores predators, parasites, disease and coming events. So a choice is weighed only against
those that ran no risk of that kind which it avoided.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from classrooms.home_range.review import chances
from games.home_range.grid import Square, steps_between
from games.home_range.histories import History, Step
from games.home_range.landscape import Habitat, Landscape
from games.home_range.movement import Kind, Move
from games.home_range.predators import Species

if TYPE_CHECKING:
    from games.home_range.odds import Odds

COSTLY = 0.05
"""A choice that gave up less chance than this was a good one."""
COSTLY_IN_ALL = 0.15
ROUNDING = 1e-9

Option = TypeVar("Option")
Dangers = set[object]


class Stage(StrEnum):
    DESIGN = "design"
    START = "start"
    MOVE = "move"


class Weighed(NamedTuple):
    stage: Stage
    round: int
    automatic: bool
    chosen: Move | Square | None
    odds: float
    better: Move | Square | None
    """The best choice that was no more dangerous."""
    better_odds: float
    best_odds: float

    @property
    def cost(self) -> float:
        return self.better_odds - self.odds

    @property
    def dodged(self) -> bool:
        """It gave up chance, as the solver sees it, to avoid a danger that the solver doesn't see."""
        return self.best_odds - self.better_odds >= COSTLY


@dataclass(frozen=True)
class Judgement:
    starts: dict[Square, float]
    choices: tuple[Weighed, ...]
    odds: dict[int, float]
    """After each call that the turtle played, and before the first."""

    def at(self, stage: Stage) -> list[Weighed]:
        return [choice for choice in self.choices if choice.stage is stage]

    def costliest(self, automatic: bool = False) -> Weighed | None:
        choices = [choice for choice in self.choices if choice.automatic is automatic]
        worst = max(choices, key=lambda choice: choice.cost, default=None)
        if worst and (worst.cost >= COSTLY or sum(choice.cost for choice in choices) >= COSTLY_IN_ALL):
            return worst
        return None


def judge(history: History, chose_start: bool = True) -> Judgement:
    course, first, tables = history.course, history.joined_round, _solved_maps(history)
    starts = _starts(history, tables[history.land])
    dangers = partial(_predators, history, first, history.land)
    choices = [Weighed(Stage.START, first - 1, not chose_start, *_weigh(starts, history.start, dangers))]
    if history.design:
        own = chances.of_design(history.design, course.settings)
        best = max(own, chances.of_a_bots_design(course.settings))
        choices.insert(0, Weighed(Stage.DESIGN, first - 1, not chose_start, None, own, None, best, best))
    odds, visited, mated = {first - 1: starts[history.start]}, {history.start}, set[Square]()
    for step in history.steps:
        left, call, solved = course.cards_after(step.round), course.deck[step.round - 1], tables[step.land]
        if step.kind is Kind.DASH:
            # The solver knows no dashes, so this is not weighed.
            visited.add(step.after.at)
            mated |= {step.after.at} if call is Habitat.MATES else set()
        elif step.kind and step.to:
            moves = solved.of_moves(left, call, step.before.at, step.before.lives)
            risks = {
                move: _dangers(history, step, visited, mated, move) | _next_call(history, step, tables, move)
                for move in moves
            }
            weighed = _weigh(moves, Move(step.kind, step.to), risks.__getitem__)
            choices.append(Weighed(Stage.MOVE, step.round, step.auto, *weighed))
            visited.add(step.after.at)
            if call is Habitat.MATES and not step.missed_the_call:
                mated.add(step.after.at)
        odds[step.round] = 0 if step.after.lost else solved.before_call(left, step.after.at, step.after.lives)
    return Judgement(starts, tuple(choices), odds)


def _solved_maps(history: History) -> dict[Landscape, "Odds"]:
    """Each map that the turtle stood on, solved from the call that brought it."""
    course, tables = history.course, {}
    met = [(history.land, history.joined_round), *((step.land, step.round) for step in history.steps)]
    for land, round in met:
        if land not in tables:
            tables[land] = chances.solved(land, course.cards_after(round - 1), course.settings)
    return tables


def _starts(history: History, solved: "Odds") -> dict[Square, float]:
    course, first, lives = history.course, history.joined_round, history.course.settings.lives
    if first == 1:
        return solved.by_square(course.cards_after(0), lives)
    # A latecomer settles with a call in view.
    left, call = course.cards_after(first), course.deck[first - 1]
    return {at: max(solved.of_moves(left, call, at, lives).values()) for at in history.land.tiles}


def _weigh(
    options: Mapping[Option, float], chosen: Option, dangers: Callable[[Option], Dangers]
) -> tuple[Option, float, Option, float, float]:
    odds, accepted = options[chosen], dangers(chosen)
    fair = [other for other in options if options[other] > odds + ROUNDING and dangers(other) <= accepted]
    better = max(fair, key=options.__getitem__, default=chosen)
    return chosen, odds, better, options[better], max(options.values())


def _predators(history: History, round: int, land: Landscape, at: Square) -> Dangers:
    """Being in a red zone now, and each step by which a predator is nearer to striking next time."""
    found: Dangers = set()
    for predator in history.course.predators[round - 1]:
        distance, reach = steps_between(at, predator.at), 3 if predator.kind is Species.FOX else 2
        found.update((predator, steps) for steps in range(max(distance, 1), reach + 1))
        if distance <= 1 and not land.offers(at, Habitat.REFUGE):
            found.add(predator)
    return found


def _dangers(history: History, step: Step, visited: set[Square], mated: set[Square], move: Move) -> Dangers:
    course, land, to, sick = history.course, step.land, move.to, step.before.sick
    settings, sheltered = course.settings, land.offers(to, Habitat.REFUGE)
    mating = course.deck[step.round - 1] is Habitat.MATES and not move.kind.misses_the_call
    risks = {
        "parasites": settings.parasites and to not in visited,
        "new mate": settings.disease and mating and not sick and to not in mated,
        "no rest": sick and not (sheltered or land.offers(to, Habitat.BASKING)),
        # Players know only that there are events, and a debrief must not tell them which.
        "in the open": not sheltered and bool(settings.events),
    }
    return _predators(history, step.round, land, to) | {name for name, runs in risks.items() if runs}


def _next_call(history: History, step: Step, tables: Mapping[Landscape, "Odds"], move: Move) -> Dangers:
    """What the very next events did to that tile. Advice to have stepped into a fire would be poor advice."""
    following = next((one for one in history.steps if one.round == step.round + 1), None)
    if following is None:
        return set()
    left, lives = history.course.cards_after(step.round), step.before.lives
    before, after = (tables[one.land] for one in (step, following))

    def loss(at: Square) -> float:
        return before.before_call(left, at, lives) - after.before_call(left, at, lives)

    risks = {"struck": move.to in following.exposed, "spoiled": loss(move.to) - loss(step.after.at) >= COSTLY}
    return {name for name, runs in risks.items() if runs}
